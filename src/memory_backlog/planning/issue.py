"""An issue, as much of it as a decision needs. What a tick builds by the thousand is a named tuple, for speed."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from memory_backlog.mirror.entry import IssueId, issue_name, issue_number

PAUSE_LABEL = "hydraflow-memory-backlog-pause"
ESCALATION_LABEL = "hitl-escalation"


@dataclass(frozen=True, slots=True)
class Labels:
    find: str
    backlog: str
    stuck: str


class IssueKind(StrEnum):
    BACKLOG = "backlog"
    ESCALATION = "escalation"


class Reason(StrEnum):
    COMPLETED = "completed"
    NOT_PLANNED = "not_planned"
    DUPLICATE = "duplicate"


class Motive(StrEnum):
    """Why the loop itself closed an issue."""

    VERDICT = "verdict"
    DUPLICATE = "duplicate"


class Fate(StrEnum):
    """What became of an issue that cannot be found."""

    DELETED = "deleted"
    TRANSFERRED = "transferred"
    """To another repository, which the token may or may not see."""
    UNKNOWN = "unknown"


class Marker(NamedTuple):
    slug: str
    attempt: int
    """0 for an issue that HydraFlow filed."""
    kind: IssueKind


class Marks(NamedTuple):
    """What the body of one of our issues says to the loop."""

    marker: Marker
    digest: str | None = None
    """Of the mirror's text as the bot section shows it, if there is such a section."""
    closed_for: Motive | None = None


class Close(NamedTuple):
    at: datetime
    reason: Reason = Reason.COMPLETED
    by: str | None = None
    by_app: bool = False
    fixed_in: str | None = None
    """The merged pull request (`#57`) or the commit that closed the issue."""
    closer_is_hidden: bool = False
    """Something closed the issue that the token may not see."""


class LinkedFix(NamedTuple):
    """A merged pull request of this repository that is linked to close an issue, whether or not it did."""

    merged_at: datetime
    name: str


class Issue(NamedTuple):
    id: IssueId
    url: str
    created_at: datetime
    is_open: bool = True
    marks: Marks | None = None
    """None if the issue is not ours."""
    labels: frozenset[str] = frozenset()
    """In lower case."""
    close: Close | None = None
    """The last close, kept through a reopening."""
    breaks: tuple[tuple[datetime, datetime], ...] = ()
    """Each time that it was closed and then reopened, oldest first."""
    updated_at: datetime | None = None
    linked_fixes: tuple[LinkedFix, ...] = ()

    @property
    def reopened_at(self) -> datetime | None:
        return self.breaks[-1][1] if self.breaks else None

    @property
    def number(self) -> int:
        return issue_number(self.id)

    @property
    def name(self) -> str:
        return issue_name(self.id)

    @property
    def slug(self) -> str | None:
        return self.marks.marker.slug if self.marks else None

    @property
    def attempt(self) -> int:
        return self.marks.marker.attempt if self.marks else 0

    @property
    def is_escalation(self) -> bool:
        return self.marks is not None and self.marks.marker.kind is IssueKind.ESCALATION


@dataclass(frozen=True, slots=True)
class NewIssue:
    title: str
    body: str
    labels: tuple[str, ...]
    assignees: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Thread:
    """An issue's text, read just before a write so that the write undoes nobody's edit."""

    body: str
    is_open: bool
    was_reopened: bool
    comments: tuple[str, ...]
