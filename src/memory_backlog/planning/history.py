"""What an entry's issues add up to: its closes, its strikes, and any verdict that stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from memory_backlog.mirror.entry import IssueId, Status, Values
from memory_backlog.planning.issue import Close, Issue, Motive, Reason
from memory_backlog.planning.policy import Policy

Moment = tuple[datetime, int]
"""A time and an issue's number. Trackers count whole seconds, so within one the higher number comes later."""

DECLINED = re.compile(r"Issue (#|local-)\d+ was closed as (not planned|duplicate) by [\w-]+")
"""The `wontfix_reason` that a close gives."""


class Counts(Enum):
    """What a close counts as."""

    PROMOTED = auto()
    WONTFIX = auto()
    STRIKE = auto()
    END_OF_ROUND = auto()
    NOTHING = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    """One close, judged."""

    issue: Issue
    close: Close
    counts: Counts

    @property
    def moment(self) -> Moment:
        return self.close.at, self.issue.number

    @property
    def verdict(self) -> Values | None:
        if self.counts is Counts.PROMOTED:
            return Values(Status.PROMOTED, self.issue.id, promoted_in=self.close.fixed_in)
        if self.counts is Counts.WONTFIX:
            # Mirrors hold these words, and `gives` knows a verdict by them, so they never change.
            how = self.close.reason.replace("_", " ")
            reason = f"Issue {self.issue.name} was closed as {how} by {self.close.by}"
            return Values(Status.WONTFIX, self.issue.id, wontfix_reason=reason)
        return None

    def gives(self, values: Values) -> bool:
        """Whether the verdict in `values` is this close's, and not one that a person wrote."""
        if not self.verdict or self.verdict.status is not values.status:
            return False
        if values.status is Status.PROMOTED:
            return self.verdict.promoted_in == values.promoted_in
        return self.verdict.wontfix_reason == values.wontfix_reason


def judge(issue: Issue, close: Close, others: Sequence[Issue], policy: Policy) -> Outcome:
    """What a close counts as: the first row that fits. `others` are all of the entry's issues."""
    if close.fixed_in:
        counts = Counts.PROMOTED
    elif _loops_motive(issue) or (
        close.reason is Reason.DUPLICATE and any(_was_open(other, close.at) for other in others if other is not issue)
    ):
        counts = Counts.NOTHING
    elif close.reason is not Reason.COMPLETED and _is_person(close, policy):
        counts = Counts.WONTFIX
    elif close.reason is Reason.COMPLETED and (fix := _linked_fix(issue)):
        counts, close = Counts.PROMOTED, close._replace(fixed_in=fix)
    elif close.closer_is_hidden:
        counts = Counts.UNKNOWN
    elif issue.is_escalation:
        counts = Counts.END_OF_ROUND
    else:
        counts = Counts.STRIKE
    return Outcome(issue, close, counts)


@dataclass(frozen=True, slots=True)
class History:
    issues: Sequence[Issue]
    outcomes: Sequence[Outcome]
    """Of the issues that are closed now, in order of time."""

    @classmethod
    def of(cls, issues: Sequence[Issue], policy: Policy) -> "History":
        outcomes = [judge(issue, issue.close, issues, policy) for issue in issues if issue.close and not issue.is_open]
        return cls(issues, sorted(outcomes, key=lambda outcome: outcome.moment))

    @property
    def open_issues(self) -> list[Issue]:
        """The one to keep comes first: a person's link, else a reopened one, else the lowest."""
        still_open = [issue for issue in self.issues if issue.is_open]
        return sorted(still_open, key=lambda issue: (issue.marks is not None, issue.reopened_at is None, issue.number))

    @property
    def latest(self) -> Outcome | None:
        return next((outcome for outcome in reversed(self.outcomes) if outcome.counts is not Counts.NOTHING), None)

    @property
    def standing_verdict(self) -> Values | None:
        """`promoted` first, then the latest."""
        verdicts = [verdict for outcome in self.outcomes if (verdict := outcome.verdict) and self.stands(outcome)]
        return min(reversed(verdicts), key=lambda verdict: verdict.status is not Status.PROMOTED, default=None)

    def stands(self, outcome: Outcome) -> bool:
        """Whether no issue was filed or reopened after this close."""
        return not any(
            (time, issue.number) > outcome.moment
            for issue in self.issues
            for time in (issue.created_at, issue.reopened_at)
            if time and issue is not outcome.issue
        )

    def has_standing_close(self, issue: IssueId | None) -> bool:
        return any(outcome.issue.id == issue and self.stands(outcome) for outcome in self.outcomes)

    def cooldown_ends(self, cooldown: timedelta, now: datetime) -> datetime | None:
        """None once it is over. A close that the tracker's clock puts in our future has only just happened."""
        closed_at = min(self.latest.close.at, now) if self.latest else None
        return closed_at + cooldown if closed_at and now < closed_at + cooldown else None

    @property
    def strikes(self) -> int:
        """In this round. Issues of one attempt strike once."""
        first: dict[object, Moment] = {}
        for outcome in self.outcomes:
            if outcome.counts is Counts.STRIKE:
                first.setdefault(outcome.issue.attempt or outcome.issue.name, outcome.moment)
        ends = [(issue.created_at, issue.number) for issue in self.issues if issue.is_escalation]
        ends += [outcome.moment for outcome in self.outcomes if _ends_round(outcome)]
        return sum(all(moment > end for end in ends) for moment in first.values())

    @property
    def next_attempt(self) -> int:
        """HydraFlow's issues carry no attempt, so each counts as one."""
        attempts = [issue.attempt for issue in self.issues if issue.marks]
        return max([attempts.count(0), *attempts]) + 1


def _loops_motive(issue: Issue) -> Motive | None:
    """The loop never closes a reopened issue, so after a reopening its mark is about an earlier close."""
    return issue.marks.closed_for if issue.marks and not issue.reopened_at else None


def _linked_fix(issue: Issue) -> str | None:
    """The fix that goes with the issue's last close. A reopening says that the fixes before it were not enough."""
    reopenings = [reopened for _, reopened in issue.breaks]
    until = reopenings.pop() if issue.is_open and reopenings else None
    fixes = [
        fix
        for fix in issue.linked_fixes
        if all(fix.merged_at >= reopened for reopened in reopenings) and (until is None or fix.merged_at < until)
    ]
    return max(fixes).name if fixes else None


def _ends_round(outcome: Outcome) -> bool:
    is_final = outcome.counts in (Counts.PROMOTED, Counts.WONTFIX, Counts.END_OF_ROUND)
    return is_final or _loops_motive(outcome.issue) is Motive.VERDICT


def _was_open(issue: Issue, time: datetime) -> bool:
    if issue.created_at > time or any(closed < time < reopened for closed, reopened in issue.breaks):
        return False
    return issue.is_open or issue.close is None or issue.close.at >= time


def _is_person(close: Close, policy: Policy) -> bool:
    return close.by is not None and not close.by_app and close.by.lower() not in policy.bot_logins
