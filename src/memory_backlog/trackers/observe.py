"""Reading from the tracker all that a plan depends on. Any failure ends the tick before it writes."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime

from memory_backlog.mirror.entry import Entry, IssueId
from memory_backlog.planning.claims import Observed, is_elsewhere
from memory_backlog.planning.issue import Issue
from memory_backlog.planning.plan import Backlog, Plan, make_plan, reason_to_skip
from memory_backlog.planning.policy import Policy
from memory_backlog.planning.tracker import Tracker


def observe(
    tracker: Tracker, listed: Iterable[Issue], backlog: Backlog, policy: Policy, known_as: str = ""
) -> Observed:
    """Adds to the tracker's listing whatever else the entries name. `known_as` may be the repository's former name."""
    repo_names = {tracker.site().name.lower(), known_as.lower()}
    issues = _by_id(listed)
    naming = (entry for entry in backlog.entries if entry.values.issue is not None)
    unlisted = [entry for entry in naming if entry.values.issue not in issues and not is_elsewhere(entry, repo_names)]
    live = _named(
        entry for entry in unlisted if not (entry.values.has_verdict or reason_to_skip(entry, backlog, policy))
    )
    issues |= _by_id(tracker.look_up(live))
    issues |= _by_id(tracker.look_up(_named(unlisted) - live, open_only=True))
    return Observed(issues, {issue: tracker.fate(issue) for issue in live - issues.keys()}, repo_names)


def observe_and_plan(
    tracker: Tracker, listed: Iterable[Issue], backlog: Backlog, policy: Policy, now: datetime, known_as: str = ""
) -> Plan:
    seen = observe(tracker, listed, backlog, policy, known_as)
    plan = make_plan(backlog, seen, policy, now)
    # An issue of ours that lost its labels is in no listing, and filing beside it would make a duplicate.
    if any(plan.admits(filing, 0) for filing in plan.queue) and (strays := _strays(tracker, seen.issues)):
        plan = make_plan(backlog, replace(seen, issues={**seen.issues, **strays}), policy, now)
    return plan


def _strays(tracker: Tracker, known: Collection[IssueId]) -> dict[IssueId, Issue]:
    return _by_id(tracker.look_up([issue for issue in tracker.authored() if issue not in known]))


def _named(entries: Iterable[Entry]) -> set[IssueId]:
    return {entry.values.issue for entry in entries if entry.values.issue is not None}


def _by_id(issues: Iterable[Issue]) -> dict[IssueId, Issue]:
    return {issue.id: issue for issue in issues}
