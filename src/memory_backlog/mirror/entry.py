"""What a mirror says. These are named tuples because the hook cannot afford to import `dataclasses`."""

import re
from datetime import date
from enum import IntEnum, StrEnum
from typing import NamedTuple

IssueId = int | str
"""42 on GitHub, "local-42" on the local tracker."""


class Status(StrEnum):
    PENDING = "pending"
    ISSUE_OPEN = "issue-open"
    PROMOTED = "promoted"
    WONTFIX = "wontfix"


_VERDICTS = frozenset({Status.PROMOTED, Status.WONTFIX})


class Priority(IntEnum):
    """Where an entry's first issue stands in the queue. Sorting by it gives the order of filing."""

    HIGH = -1
    NORMAL = 0
    LOW = 1


class Values(NamedTuple):
    """The only four keys of a mirror that the loop may write: "the four values"."""

    status: Status = Status.PENDING
    issue: IssueId | None = None
    promoted_in: str | None = None
    wontfix_reason: str | None = None

    @property
    def has_verdict(self) -> bool:
        return self.status in _VERDICTS


class Entry(NamedTuple):
    slug: str
    path: str
    """From the repository's root, with forward slashes."""
    name: str
    description: str = ""
    body: str = ""
    values: Values = Values()
    created: date | None = None
    kind: str | None = None
    """How a person says the rule should be enforced."""
    issue_repo: str | None = None
    """The `owner/name` in `issue`, where that was typed as an address."""
    is_parked: bool = False
    frontmatter: str = ""
    """As written, with the blank lines after it. So it is all that comes before `body`."""
    priority: Priority = Priority.NORMAL
    relapsed: str | None = None
    """The day, as written, on which the rule was broken again after it had been promoted."""

    @property
    def title(self) -> str:
        """The name, or the description if the name is a mere slug."""
        is_slug = self.name == self.slug or re.fullmatch(r"[^\W_]+(?:[-_][^\W_]+)+", self.name, re.ASCII)
        return self.description if is_slug and self.description else self.name

    @property
    def shown(self) -> tuple[str, ...]:
        """What its issue shows of it. A change to any of this refreshes the issue."""
        return self.path, self.name, self.description, self.body, self.kind or ""

    @property
    def whole_text(self) -> str:
        """The frontmatter as written, and then each part as an issue would show it, with its escapes undone."""
        parts = self.slug, self.frontmatter, self.name, self.description, self.body, self.kind, *self.values[2:]
        return "\n\n".join(part for part in parts if part)


def slug_of(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".md")


def issue_number(issue: IssueId) -> int:
    return issue if isinstance(issue, int) else int(issue.removeprefix("local-"))


def issue_name(issue: IssueId) -> str:
    return f"#{issue}" if isinstance(issue, int) else issue
