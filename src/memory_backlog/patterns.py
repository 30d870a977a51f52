"""Searching for a regular expression that a user wrote, under a deadline in processor time.

Importing this module is costly, since it needs `re`.
"""

from __future__ import annotations

import re
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Span = tuple[int, int]

_TEXTS_TO_A_DEADLINE = 2000  # a sound pattern would miss one deadline for all the lines of a huge file
_LONG_TEXT = 1000
# An escape, a set of characters, or a brace that starts no count.
_SYNTAX = r"(?s)\\N\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^]\\])*\]|\{(?!\d+\}|\d*,\d*\})"


def search(
    pattern: str, texts: Sequence[str], seconds: float, *, flags: int = 0, start: int = 0, every: bool = False
) -> tuple[dict[int, list[Span]], int | None]:
    """The first match, or `every` one, by the index of its text; and the index at which time ran out, if it did.

    Long texts come last, so that one of them does not hide a plain match in another.
    """
    found: dict[int, list[Span]] = {}
    order, index = sorted(range(len(texts)), key=lambda index: len(texts[index]) > _LONG_TEXT), 0
    try:
        for first in range(0, len(order), _TEXTS_TO_A_DEADLINE):
            with _deadline(pattern, flags, seconds) as finditer:
                for index in order[first : first + _TEXTS_TO_A_DEADLINE]:
                    for match in finditer(texts[index], start):
                        found.setdefault(index, []).append(match.span())
                        if not every:
                            break
    except (TimeoutError, MemoryError):
        return found, index
    return found, None


@contextmanager
def _deadline(pattern: str, flags: int, seconds: float) -> Iterator[Callable[[str, int], Iterator[Any]]]:
    """An alarm interrupts `re`. Where none can be set, as in a thread, the slow-to-import `regex` keeps the time."""
    compiled = re.compile(pattern, flags)
    try:
        previous = signal.signal(signal.SIGVTALRM, _give_up)
    except (AttributeError, ValueError):
        import regex

        timed = regex.compile(re.sub(_SYNTAX, _as_re_reads_it, pattern), flags)
        yield lambda text, start: timed.finditer(text, start, timeout=seconds)
        return
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        yield compiled.finditer
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _give_up(*_: object) -> None:
    raise TimeoutError


def _as_re_reads_it(part: re.Match[str]) -> str:
    """Escapes what is plain text to `re` but syntax to `regex`: the brace in `a{e}`, and `[:` inside a set."""
    return r"\{" if part[0] == "{" else re.sub(r"(?<=[^\\])\[:", r"\\[:", part[0])
