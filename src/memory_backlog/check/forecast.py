"""What the next tick will do about a change once it is merged, as far as the mirrors can tell."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from memory_backlog.mirror.entry import Entry, IssueId, Status, issue_name


class Effect(NamedTuple):
    slug: str
    action: Literal["file", "close", "refresh", "park", "orphan"]
    issue: IssueId | None
    message: str


def forecast(before: Sequence[Entry], after: Sequence[Entry]) -> Iterator[Effect]:
    """`before` and `after` hold the changed mirrors only. A real tick also looks at the issues."""
    old_at, present = {old.path: old for old in before}, {entry.path for entry in after}
    gone = {old.values.issue: old for old in before if old.path not in present}
    for entry in after:
        renamed = gone.pop(entry.values.issue, None) if entry.values.issue is not None else None
        yield from _effects(old_at.get(entry.path) or renamed, entry)
    for issue, old in gone.items():
        if issue is not None and old.values.status is Status.ISSUE_OPEN:
            yield Effect(old.slug, "orphan", issue, f"leaves {issue_name(issue)} open, with no mirror")


def _effects(old: Entry | None, new: Entry) -> Iterator[Effect]:
    values, issue = new.values, new.values.issue
    name = issue_name(issue) if issue is not None else ""
    if new.is_parked:
        if not (old and old.is_parked):
            yield Effect(new.slug, "park", issue, "leaves it and its issues alone from now on")
    elif values.has_verdict:
        if name and not (old and old.values.has_verdict and not old.is_parked):
            reason = "completed" if values.status is Status.PROMOTED else "not planned"
            yield Effect(new.slug, "close", issue, f"closes {name} as {reason}, if it is still open")
    elif not name:
        yield Effect(new.slug, "file", None, "files an issue, unless one is open already")
    elif values.status is Status.PENDING:
        yield Effect(new.slug, "file", issue, f"files a new issue, unless {name} is still open")
    elif old and old.shown != new.shown:
        yield Effect(new.slug, "refresh", issue, f"refreshes the text of {name}")
