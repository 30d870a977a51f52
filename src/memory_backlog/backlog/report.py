"""Gathering all that `status` shows of one repository. Nothing is written."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial

from memory_backlog import redaction
from memory_backlog.backlog.online import consult_tracker
from memory_backlog.backlog.overview import evidence_in, standings_of
from memory_backlog.backlog.standing import Standing
from memory_backlog.config.resolved import Config, resolve
from memory_backlog.config.settings import Settings
from memory_backlog.errors import Failure, UsageError
from memory_backlog.git.command import Git, GitError
from memory_backlog.git.locate import Location
from memory_backlog.guards import hits
from memory_backlog.guards.guard import Guard
from memory_backlog.loop.switch import KillSwitch
from memory_backlog.mirror.entry import slug_of
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.proof.evidence import Evidence
from memory_backlog.proof.guard_trials import GuardTrial
from memory_backlog.suggestion.recipes import recipe_for
from memory_backlog.suggestion.repository import profiler
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import Workspace, open_checkout, open_workspace


@dataclass(frozen=True, slots=True)
class Report:
    config: Config
    now: datetime
    standings: Sequence[Standing]
    problems: Mapping[str, str]
    """Why each unreadable mirror cannot be read, by its path."""
    guards: Mapping[str, GuardTrial]
    """By name."""
    hits: Counter[str]
    """How often each guard matched in this clone lately."""
    public: Callable[[str], str]
    """Redacts a file's text. `status` also shows mirrors that `check` would fail, and its output ends up in logs."""
    notices: Sequence[str] = ()
    """What a person should know of the whole repository, such as that its ticks are paused."""

    @property
    def slugs(self) -> set[str]:
        """Of every mirror, readable or not."""
        return {one.entry.slug for one in self.standings} | set(map(slug_of, self.problems))

    @property
    def stale(self) -> dict[str, Standing]:
        """The entries with no verdict and no recent activity, by slug."""
        return {one.entry.slug: one for one in self.standings if one.is_stale(self.config, self.now)}

    @property
    def lone_guards(self) -> list[Guard]:
        """The guards that no mirror is named after."""
        return [guard for name in sorted(self.guards.keys() - self.slugs) if (guard := self.guards[name].guard)]


def gather(given: Settings, account: Account, offline: bool, now: datetime) -> Report:
    """Of the checkout, or with `clone` of a temporary clone. With `offline` the tracker is not asked."""
    with open_checkout(given, account) as location:
        config, switch = resolve(given, location.root), KillSwitch(given)
        if offline and not given.clone:
            return _noting(_read_files(config, location, None, now), switch.why_thrown(location.root))
        with _offering_offline(not given.clone), open_workspace(given, location, account) as workspace:
            report = _read_files(config, location, workspace, now)
            if not offline:
                report = _with_unmerged(_with_tracker(report, workspace), workspace)
            return _noting(report, switch.why_thrown(location.root, None if offline else workspace.tracker))


def _read_files(config: Config, location: Location, workspace: Workspace | None, now: datetime) -> Report:
    root, public = location.root, cache(partial(redaction.redact, rules=config.project.redaction))
    mirrors = list(read_folder(root, config.project.mirror_dir))
    entries = [one.entry for one in mirrors if isinstance(one, Mirror)]
    evidence, profile = evidence_in(workspace, entries) if workspace else Evidence(root), profiler(Git(root))
    standings = [
        replace(one, kind=public(found.kind) if (found := profile(one.entry)) else None, recipe=recipe_for(one.entry))
        for one in standings_of(entries, evidence)
    ]
    return Report(
        config=config,
        now=now,
        standings=standings,
        problems={one.path: public(one.error.at(one.path)) for one in mirrors if isinstance(one, Broken)},
        guards=evidence.guards,
        hits=hits.recent(location.private_dir, now.timestamp()),
        public=public,
    )


def _with_tracker(report: Report, workspace: Workspace) -> Report:
    return replace(report, standings=consult_tracker(report.standings, report.slugs, workspace, report.now.date()))


def _with_unmerged(report: Report, workspace: Workspace) -> Report:
    try:
        waiting = workspace.waiting_values()
    except GitError as error:
        return replace(report, notices=[f"{report.config.status_branch} could not be read: {error}"])
    standings = [
        replace(one, unmerged=values) if (values := waiting.get(one.entry.slug)) and values != one.entry.values else one
        for one in report.standings
    ]
    return replace(report, standings=standings)


def _noting(report: Report, pause: str | None) -> Report:
    return replace(report, notices=[f"Ticks do nothing: {pause}", *report.notices]) if pause else report


@contextmanager
def _offering_offline(may_help: bool) -> Iterator[None]:
    try:
        yield
    except Failure as error:
        if not may_help:
            raise
        kind = UsageError if isinstance(error, UsageError) else Failure
        raise kind(f"{error}; `status --offline` needs no tracker") from None
