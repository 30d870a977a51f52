"""A guard made from a rule's words, which no person has accepted yet."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Literal, NamedTuple

MOST_DRAFTS = 200
"""Literal ones, for one file. Each is tested and replayed, and a real file has a handful."""


class Draft(NamedTuple):
    """A named tuple, because the mirror hook cannot afford to import `dataclasses`."""

    name: str
    path: str
    """The file that holds the rule, as the guard's `source` names it."""
    line: int
    """Where the rule's sentence starts."""
    text: str
    """The rule, redacted and on one line."""
    guard: str
    """The text of the guard's file."""
    by: Literal["rule", "agent"] = "rule"
    recipe: str | None = None
    """The recipe that the guard is a copy of, if any."""


def with_distinct_names(
    drafts: Iterable[Draft], is_taken: Callable[[Draft, str], bool] = lambda draft, name: False
) -> list[Draft]:
    """A name that is taken gets a number."""
    named: dict[str, Draft] = {}
    unused: dict[str, Iterator[str]] = {}
    for draft in drafts:
        name = draft.name
        while name in named or is_taken(draft, name):
            name = next(unused.setdefault(draft.name, numbered(draft.name)))
        named[name] = draft._replace(name=name)
    return list(named.values())


def numbered(name: str) -> Iterator[str]:
    """`name-2`, `name-3` and so on."""
    return (f"{name}-{number}" for number in count(2))
