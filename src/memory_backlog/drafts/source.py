"""Finds the words that a guard's `source` quotes."""

import re
from bisect import bisect_right
from itertools import accumulate

_LINK_TARGET = r"(?<=\])\([^()\s]*\)"


def line_of(words: str, text: str) -> int | None:
    """The line of the text on which the words start, or None if they are not in it.

    Only letters and digits are compared, in any case, so a rule may be wrapped again or gain Markdown's marks.
    """
    wanted = _letters(words)
    if not wanted:
        return None
    lines = [_letters(line) for line in re.split(r"\r\n?|\n", text)]
    start = "".join(lines).find(wanted)
    return None if start < 0 else bisect_right(list(accumulate(map(len, lines))), start) + 1


def _letters(text: str) -> str:
    return re.sub(rf"{_LINK_TARGET}|[^\w(]+|[_(]", "", text).casefold()
