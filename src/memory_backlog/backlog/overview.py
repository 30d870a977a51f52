"""The level of every entry, from the files alone. It is cheap enough to follow each tick."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memory_backlog.backlog.levels import Level
from memory_backlog.backlog.standing import Standing
from memory_backlog.git.checkout import commit_of
from memory_backlog.mirror.entry import Entry
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.proof.evidence import Evidence, paths_to_judge
from memory_backlog.workspace import Workspace


class Overview(NamedTuple):
    """One repository in a few numbers, small enough to keep for a thousand of them."""

    levels: Counter[Level]
    relapsed: Sequence[str]
    """Slugs."""


def overview(workspace: Workspace) -> Overview:
    project = workspace.config.project
    entries = entries_of(read_folder(project.root, project.mirror_dir))
    if workspace.config.clone:
        check_out_proof(workspace, entries)
    levels = Counter(one.level for one in standings_of(entries, Evidence(project.root)))
    return Overview(levels, [entry.slug for entry in entries if entry.relapsed])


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
