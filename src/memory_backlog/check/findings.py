"""What the review gate reports."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    path: str
    """From the repository's root. For a commit's message it is `commit 1a2b3c4`."""
    line: int
    severity: Literal["error", "warning"]
    message: str


def line_finder(text: str) -> Callable[[int], int]:
    """A function from a position in `text` to the number of its line."""
    ends = [match.start() for match in re.finditer("\n", text)]
    return lambda position: bisect_left(ends, position) + 1
