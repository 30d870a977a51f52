"""Gathering all that `status` shows. Nothing is written."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial

from memory_backlog import redaction
from memory_backlog.asking.kept import Drafts
from memory_backlog.backlog.levels import Standing
from memory_backlog.backlog.online import consult_tracker
from memory_backlog.backlog.overview import Overview, check_out_proof, entries_of, lone_guards, standings_of
from memory_backlog.config.resolved import Config, resolve
from memory_backlog.config.settings import Settings
from memory_backlog.errors import Failure, UsageError, explain
from memory_backlog.git.command import Git, GitError
from memory_backlog.git.locate import Location
from memory_backlog.guards import hits
from memory_backlog.loop.fleet import find_fleet
from memory_backlog.loop.switch import KillSwitch
from memory_backlog.mirror.entry import Entry, slug_of
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.progress import Advance
from memory_backlog.proof.evidence import Evidence
from memory_backlog.proof.guard_trials import GuardTrial
from memory_backlog.suggestion import Profile
from memory_backlog.suggestion.repository import profiler
from memory_backlog.suggestion.suggesting import Suggestion, suggest
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import NoTracker, Workspace, open_checkout, open_workspace, require_setup


@dataclass(frozen=True, slots=True)
class Report:
    config: Config
    now: datetime
    standings: Sequence[Standing]
    problems: Mapping[str, str]
    """Why each unreadable mirror cannot be read, by its path."""
    guards: Mapping[str, GuardTrial]
    lone_guards: Mapping[str, GuardTrial]
    """Both are by name."""
    hits: Counter[str]
    """How often each guard matched in this clone lately."""
    profile: Callable[[Entry], Profile | None]
    suggest: Callable[[Entry], Suggestion]
    """These two are slow, so they are asked only of entries that are shown."""
    public: Callable[[str], str]
    """Redacts a file's text. `status` also shows mirrors that `check` would fail, and its output ends up in logs."""
    notices: Sequence[str] = ()
    """What a person should know of the whole repository, such as that its ticks are paused."""

    def kind_of(self, entry: Entry) -> str | None:
        """Such as `lint`."""
        return self.public(profile.kind) if (profile := self.profile(entry)) else None

    @property
    def slugs(self) -> set[str]:
        """Of every mirror, readable or not."""
        return {one.entry.slug for one in self.standings} | set(map(slug_of, self.problems))

    @property
    def stale(self) -> dict[str, Standing]:
        """By slug, the entries with no verdict and no recent activity, unless the settings exempt their kind."""
        exempt = {_spelling(kind) for kind, policy in self.config.policy.items() if not policy.decay}
        idle = (one for one in self.standings if one.is_idle(self.now, self.config.stale_after))
        return {one.entry.slug: one for one in idle if not exempt or _spelling(self.kind_of(one.entry)) not in exempt}

    @property
    def overview(self) -> Overview:
        return Overview.of(self.standings, self.lone_guards.values(), len(self.stale))


def gather(given: Settings, account: Account, offline: bool, now: datetime) -> Report:
    """Of the checkout, or with `clone` of a temporary clone. With `offline` the tracker is not asked."""
    with open_checkout(given, account) as location:
        config, switch = resolve(given, location.root), KillSwitch(given)
        mirrors = list(read_folder(location.root, config.project.mirror_dir))
        if given.clone:
            with open_workspace(given, location, account) as workspace:
                check_out_proof(workspace, entries_of(mirrors))
        report = _from_files(mirrors, config, location, now)
        if offline:
            return _with_pause(report, switch.why_thrown(location.root))
        try:
            with open_workspace(given, location, account) as workspace:
                standings = consult_tracker(report.standings, report.slugs, workspace, now.date())
                report = _with_unmerged(replace(report, standings=standings), workspace)
                return _with_pause(report, switch.why_thrown(location.root, workspace.tracker))
        except NoTracker as error:
            report = replace(report, notices=[f"No issue is shown or filed: {error}"])
            return _with_pause(report, switch.why_thrown(location.root))
        except Failure as error:
            kind = UsageError if isinstance(error, UsageError) else Failure
            raise kind(f"{error}; `status --offline` needs no tracker") from None


def _from_files(mirrors: Sequence[Mirror | Broken], config: Config, location: Location, now: datetime) -> Report:
    evidence, public = Evidence(location.root), cache(partial(redaction.redact, rules=config.project.redaction))
    profile = profiler(Git(location.root))
    _ = profile.layout  # lists the files now, since a temporary clone is gone when the report is shown
    drafts = Drafts(location, config.project.redaction)
    return Report(
        config=config,
        now=now,
        standings=standings_of(entries_of(mirrors), evidence),
        problems={one.path: public(one.error.at(one.path)) for one in mirrors if isinstance(one, Broken)},
        guards=evidence.guards,
        lone_guards=lone_guards(mirrors, evidence),
        hits=hits.recent(location.private_dir, now.timestamp()),
        profile=profile,
        suggest=cache(lambda entry: suggest(entry, profile, drafts.of_mirror(entry))),
        public=public,
    )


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


def _with_pause(report: Report, pause: str | None) -> Report:
    return replace(report, notices=[f"Ticks do nothing: {pause}", *report.notices]) if pause else report


def _spelling(kind: str | None) -> str:
    return re.sub("[_ ]", "-", (kind or "").lower())


def gather_each(
    given: Settings, offline: bool, now: datetime, advance: Advance
) -> Iterator[tuple[str, Report | Failure]]:
    """Yields each repository's name with its report, or with why there is none. One failure stops no other."""
    require_setup(given)
    fleet = find_fleet(given, account := Account(given))
    yield from ((owner, Failure(message)) for owner, message in fleet.refusals.items())
    for done, one in enumerate(fleet.repositories):
        advance(done, len(fleet.repositories))
        found: Report | Failure
        try:
            found = gather(one, account, offline, now)
        except Exception as error:
            found = Failure(explain(error))
        yield "".join(one.repo), found
