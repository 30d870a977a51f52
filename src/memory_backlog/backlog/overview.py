"""The level of every entry, from the files alone. It is cheap enough to follow each tick."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

from memory_backlog.backlog.levels import HELD, Level, Standing
from memory_backlog.git.checkout import commit_of
from memory_backlog.guards.guard import guard_path
from memory_backlog.mirror.entry import Entry, slug_of
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.proof.evidence import Evidence, paths_to_judge
from memory_backlog.proof.guard_trials import GuardTrial
from memory_backlog.terminal import counted
from memory_backlog.workspace import Workspace


class Overview(NamedTuple):
    """A row of the table of levels: one repository in a few numbers, small enough to keep for a thousand of them."""

    levels: Counter[Level]
    relapsed: Sequence[str] = ()
    """Slugs."""
    escalated: int = 0
    stale: int = 0

    @classmethod
    def of(cls, standings: Sequence[Standing], alone: Iterable[GuardTrial], stale: int = 0) -> Self:
        """A guard that stands alone is a rule too."""
        levels = Counter(one.level for one in standings)
        levels.update(Level.BROKEN if trial.faults else Level.GUARDED for trial in alone)
        relapsed = [one.entry.slug for one in standings if one.entry.relapsed]
        escalated = sum(bool(one.escalation) for one in standings)
        return cls(levels, relapsed, escalated, stale)

    @classmethod
    def total(cls, rows: Collection[Self]) -> Self:
        levels = sum((row.levels for row in rows), Counter[Level]())
        relapsed = [slug for row in rows for slug in row.relapsed]
        return cls(levels, relapsed, sum(row.escalated for row in rows), sum(row.stale for row in rows))

    @property
    def shown(self) -> list[Level]:
        """The levels that have entries, the firmest first."""
        return [level for level in Level if self.levels[level]]

    @property
    def headline(self) -> str:
        held, total = sum(self.levels[level] for level in HELD), self.levels.total()
        return f"{held} of {counted(total, 'rule')} held ({100 * held // max(total, 1)}%)"


def overview(workspace: Workspace) -> Overview:
    project = workspace.config.project
    entries = entries_of(mirrors := list(read_folder(project.root, project.mirror_dir)))
    if workspace.config.clone:
        check_out_proof(workspace, entries)
    evidence = Evidence(project.root)
    return Overview.of(standings_of(entries, evidence), lone_guards(mirrors, evidence).values())


def lone_guards(mirrors: Sequence[Mirror | Broken], evidence: Evidence) -> dict[str, GuardTrial]:
    """By name, the guards that no mirror cites, and that are not named after one, as `slug` and `slug-2` are."""
    slugs, cited = {slug_of(one.path) for one in mirrors}, {one.values.promoted_in for one in entries_of(mirrors)}
    return {
        name: trial
        for name, trial in sorted(evidence.guards.items())
        if slugs.isdisjoint([name, re.sub(r"-\d+$", "", name)]) and guard_path(name) not in cited
    }


def entries_of(mirrors: Iterable[Mirror | Broken]) -> list[Entry]:
    return [one.entry for one in mirrors if isinstance(one, Mirror)]


def standings_of(entries: Iterable[Entry], evidence: Evidence) -> list[Standing]:
    return [Standing(entry, evidence.proof_of(entry), evidence.is_guarded(entry.slug)) for entry in entries]


def check_out_proof(workspace: Workspace, entries: Iterable[Entry]) -> None:
    """A temporary clone holds little but the mirrors. This adds whatever their proof rests on."""
    if not commit_of(workspace.git, "HEAD"):
        return
    workspace.check_out(paths_to_judge(entries))
    # `tests/gone` is a missing file if there is a folder `tests`, and otherwise free text, like `CI/CD`.
    for folder in workspace.git("ls-tree", "-d", "-z", "--name-only", "HEAD").split("\0"):
        (workspace.location.root / folder).mkdir(exist_ok=True)
