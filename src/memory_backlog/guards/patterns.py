"""Searching for a guard's regular expressions, with a deadline."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SECONDS = 1.0


class Pattern:
    """A regular expression, and a `clue`: lower-case text that every match holds, or "" if we know of none.

    Most texts lack the clue, so most calls never import `re` or compile anything.
    """

    def __init__(self, source: str, clue: str) -> None:
        self.source = source
        self.clue = clue

    def search(self, texts: Sequence[str], start: int = 0) -> list[tuple[int, int]]:
        """The index of each text that has a match, and where that starts. Raises TimeoutError after a second."""
        likely = [(index, text) for index, text in enumerate(texts) if not self.clue or self.clue in text.casefold()]
        if not likely:
            return []
        import signal

        try:
            previous = signal.signal(signal.SIGALRM, _give_up)
        except (AttributeError, ValueError):  # on Windows, or in another thread than the main one
            return self._search_without_alarm(likely, start)
        import re

        try:
            search = re.compile(self.source, re.MULTILINE).search
            signal.setitimer(signal.ITIMER_REAL, SECONDS)
            try:
                return [(index, found.start()) for index, text in likely if (found := search(text, start))]
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
        finally:
            signal.signal(signal.SIGALRM, previous)

    def _search_without_alarm(self, texts: list[tuple[int, str]], start: int) -> list[tuple[int, int]]:
        """The `regex` package reads the same patterns and has a timeout of its own, but is slow to import."""
        import regex

        search = regex.compile(self.source, regex.MULTILINE).search
        return [(index, found.start()) for index, text in texts if (found := search(text, start, timeout=SECONDS))]


def _give_up(*_: object) -> None:
    raise TimeoutError
