"""Searching for a regular expression that a user wrote, under a deadline in processor time.

Importing this module is costly, since it needs `re`.
"""

from __future__ import annotations

import re
import signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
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
    finditer, has_alarm = re.compile(pattern, flags).finditer, True
    try:
        previous = signal.signal(signal.SIGVTALRM, _give_up)
    except (AttributeError, ValueError):  # on Windows, or in another thread than the main one
        finditer, has_alarm = _with_its_own_clock(pattern, flags, seconds), False
    try:
        for count, index in enumerate(order):
            if has_alarm and count % _TEXTS_TO_A_DEADLINE == 0:
                signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
            for match in finditer(texts[index], start):
                found.setdefault(index, []).append(match.span())
                if not every:
                    break
    except (TimeoutError, MemoryError):
        return found, index
    finally:
        if has_alarm:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)
    return found, None


def _with_its_own_clock(pattern: str, flags: int, seconds: float) -> Any:
    """The package `regex` reads the same patterns and has a timeout, but is slow to import."""
    import regex

    compiled = regex.compile(re.sub(_SYNTAX, _as_re_reads_it, pattern), flags)
    return lambda text, start: compiled.finditer(text, start, timeout=seconds)


def _give_up(*_: object) -> None:
    raise TimeoutError


def _as_re_reads_it(part: re.Match[str]) -> str:
    """Escapes what is plain text to `re` but syntax to `regex`: the brace in `a{e}`, and `[:` inside a set."""
    return r"\{" if part[0] == "{" else re.sub(r"(?<=[^\\])\[:", r"\\[:", part[0])
