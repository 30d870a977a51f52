"""A guard made from a rule's words, which no person has accepted yet."""

from typing import Literal, NamedTuple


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
