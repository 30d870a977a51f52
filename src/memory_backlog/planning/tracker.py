"""The ports: what the loop needs from wherever issues are kept, and what reports ask of the repository's host."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from memory_backlog.errors import Failure
from memory_backlog.mirror.entry import IssueId
from memory_backlog.planning.issue import Fate, Issue, NewIssue, Reason, Thread


class TrackerError(Failure):
    """A request failed. If it was a write, nobody knows whether it took effect."""


class Refused(TrackerError):
    """The tracker declined this one write for what it holds. Others may still succeed."""


class Denied(TrackerError):
    """The tracker declines everything of this kind until a person changes something."""


class RateLimited(TrackerError):
    """The request had no effect, and may be sent again after `seconds`."""

    def __init__(self, seconds: float, message: str | None = None) -> None:
        usual = f"GitHub's rate limit lifts in {seconds:.0f} s, which is past max_wait; a later tick goes on"
        super().__init__(message or usual)
        self.seconds = seconds


@dataclass(frozen=True, slots=True)
class Site:
    """The repository as its tracker knows it. The local tracker knows only a name."""

    name: str
    default_branch: str | None = None
    url: str | None = None

    @property
    def is_local(self) -> bool:
        return self.url is None


class Tracker(Protocol):
    """Reads retry by themselves. Each write is one request, sent once, so the caller can gate and pace it."""

    def site(self) -> Site: ...

    def pauses(self) -> list[IssueId]:
        """The open issues with the pause label, as of now."""

    def labelled(self) -> list[Issue]:
        """Every issue with the backlog or the stuck label, open or closed. All of them, or an error."""

    def newest(self) -> list[IssueId]:
        """The last few of `labelled`, as of now."""

    def authored(self) -> list[IssueId]:
        """Our own login's newest issues that have a marker, whatever their labels."""

    def look_up(self, ids: Collection[IssueId], *, open_only: bool = False) -> list[Issue]:
        """Those of `ids` that are issues here. With `open_only`, closed ones may be left out."""

    def fate(self, issue: IssueId) -> Fate:
        """What became of an issue that `look_up` does not find."""

    def mentions(self, ids: Collection[IssueId]) -> dict[IssueId, list[str]]:
        """The same owner's merged pull requests that mention each issue. What cannot be read is left out."""

    def thread(self, issue: IssueId) -> Thread: ...

    def missing_labels(self, names: Collection[str]) -> list[str]: ...

    def create_label(self, name: str, colour: str, description: str) -> None: ...

    def create(self, new: NewIssue) -> Issue: ...

    def comment(self, issue: IssueId, text: str) -> None: ...

    def update(self, issue: IssueId, body: str, close_as: Reason | None = None) -> None: ...

    def remove_label(self, issue: IssueId, name: str) -> None: ...


class Host(Protocol):
    """What `status` asks to judge proof, and `doctor` to judge permissions."""

    def merged(self, numbers: Collection[int]) -> dict[int, bool | None] | None:
        """Whether each is a merged pull request: None for an issue, absent for nothing. None if it cannot tell."""

    def commits_on(self, branch: str, shas: Collection[str]) -> set[str]:
        """Those of `shas`, which may be abbreviated, that are in the branch's history."""

    def may_label(self) -> bool | None:
        """Whether the token may create issues with labels. None if the host does not say."""

    def is_protected(self, branch: str) -> bool: ...
