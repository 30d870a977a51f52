"""Finds the words that a guard's `source` quotes."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

_LINK_TARGET = r"(?<=\])\([^()\s]*\)"


def line_of(words: str, text: str) -> int | None:
    """The line of the text on which the words start, or None if they are not in it.

    Only letters and digits are compared, in any case, so a rule may be wrapped again or gain Markdown's marks.
    """
    wanted = _letters(words)
    if not wanted:
        return None
    letters, line_ends = _searchable(text)
    start = letters.find(wanted)
    return None if start < 0 else bisect_right(line_ends, start) + 1


@lru_cache(64)  # one file is searched once for each guard that quotes it
def _searchable(text: str) -> tuple[str, list[int]]:
    lines = [_letters(line) for line in re.split(r"\r\n?|\n", text)]
    return "".join(lines), list(accumulate(map(len, lines)))


def _letters(text: str) -> str:
    return re.sub(rf"{_LINK_TARGET}|[^\w(]+|[_(]", "", text).casefold()
