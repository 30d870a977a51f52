"""What a plan is made of."""

from dataclasses import dataclass

from memory_backlog.mirror.entry import Entry, Status, Values
from memory_backlog.planning.history import History
from memory_backlog.planning.issue import Issue, IssueKind, Motive, Reason

FIRST_FILING = "it has no issue"


@dataclass(frozen=True, slots=True)
class Record:
    """Write these values to the mirror."""

    entry: Entry
    values: Values
    reason: str

    @property
    def action(self) -> str:
        return {Status.PROMOTED: "promote", Status.WONTFIX: "wontfix"}.get(self.values.status, "record")


@dataclass(frozen=True, slots=True)
class File:
    """Create an issue and record it."""

    entry: Entry
    history: History
    kind: IssueKind
    is_first: bool
    reason: str

    @property
    def action(self) -> str:
        return "escalate" if self.kind is IssueKind.ESCALATION else "file"


@dataclass(frozen=True, slots=True)
class CloseIssue:
    """Close one of our issues in favour of `values`: a verdict, or the issue that stays."""

    entry: Entry
    issue: Issue
    values: Values
    reason: str
    action = "close"

    @property
    def motive(self) -> Motive:
        return Motive.VERDICT if self.values.has_verdict else Motive.DUPLICATE

    @property
    def close_as(self) -> Reason:
        reasons = {Status.PROMOTED: Reason.COMPLETED, Status.WONTFIX: Reason.NOT_PLANNED}
        return reasons.get(self.values.status, Reason.DUPLICATE)


@dataclass(frozen=True, slots=True)
class Refresh:
    """Bring an issue's marker and bot section up to date with the mirror."""

    entry: Entry
    issue: Issue
    reason: str
    action = "refresh"


@dataclass(frozen=True, slots=True)
class Wait:
    """Nothing to do yet, and time alone will change that."""

    entry: Entry
    reason: str


@dataclass(frozen=True, slots=True)
class Note:
    """Something that a person should know."""

    path: str
    message: str


Write = Record | File | CloseIssue | Refresh
Step = Write | Wait | Note
