"""What each kind of matcher provides, and what it finds."""

from __future__ import annotations

from abc import ABC, abstractmethod

from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from typing import Any, ClassVar, Literal

    from memory_backlog.guards.activity import Activity, FileWrite
    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge

    Reading = Literal["commands", "paths", "lines", "messages"]
    Keys = Mapping[str, Callable[[str, str], object]]
    Patterns = Sequence[tuple[str, str | None]]
    """Regular expressions, each with its clue: lower-case text that every match holds, or "" if we know of none.

    None says that every match holds a character beyond ASCII.
    """

PATTERN_SECONDS = 1.0
HOOK, COMMIT, PULL_REQUEST = PLACES = "hook", "commit", "pull-request"


class Breach:
    """One match. `text` is the command, the added line, the path or the message's line, and is not redacted."""

    def __init__(self, guard: Guard, text: str, path: str | None = None, line: int | None = None) -> None:
        self.guard = guard
        self.text = text.replace(UNKNOWN, "$...")
        self.path = path
        self.line = line
        self.action = guard.action
        self.advice = ""
        """For a step, what to do about it. Its `text` is then the guard's own, and not the call's."""


class Matcher(ABC):
    """One table of a guard file, such as a `[[command]]`. It matches if all of its keys do."""

    kind: ClassVar[str]
    required: ClassVar[tuple[tuple[str, ...], ...]]
    """A table needs one key of each of these groups."""
    example_keys: ClassVar[tuple[str, ...]]
    """The keys of its form of example. The first tells that form from the others."""
    guard: Guard
    places: Sequence[str] = PLACES
    """Where it can be judged."""
    reads: Reading
    """What it needs to be told of an activity. Whoever makes one may leave out what no matcher reads."""

    @abstractmethod
    def __init__(self, guard: Guard, table: Mapping[str, Any]) -> None:
        """`table` has a list for each key, of what the key's reader made of each string."""

    @staticmethod
    @abstractmethod
    def keys() -> Keys:
        """For each key, the reader in `values` that checks and converts one of its strings."""

    @staticmethod
    @abstractmethod
    def act_out(example: Mapping[str, Any], root: str) -> Activity:
        """What an example of its form does, in an imagined checkout at `root`."""

    @abstractmethod
    def breaches(self, activity: Activity, judge: Judge) -> Iterable[Breach]:
        """Everything in the activity that matches. Where a pattern ran out of time, `judge.timed_out` is told."""

    def covers(self, path: str, on: str) -> bool:
        """Whether it could match this file, whose path starts at the root."""
        return False

    def likely_lines(self, writes: Sequence[FileWrite]) -> Iterable[str]:
        """At least those of the added lines that it matches."""
        return ()


def search(patterns: Patterns, texts: Sequence[str], start: int = 0) -> tuple[dict[int, int], list[int]]:
    """Where one of the patterns is found, by the index of the text; and the texts on which one ran out of time.

    Most texts lack the clue, so most calls never import `re` or compile anything.
    """
    found, stuck = dict[int, int](), []
    for source, clue in patterns:
        if likely := [index for index, text in enumerate(texts) if _has_clue(text, clue)]:
            from re import MULTILINE

            from memory_backlog.patterns import search

            spans, last = search(source, [texts[i] for i in likely], PATTERN_SECONDS, flags=MULTILINE, start=start)
            found |= {likely[index]: first[0] for index, [first] in spans.items()}
            stuck += [] if last is None else [likely[last]]
    return found, stuck


def _has_clue(text: str, clue: str | None) -> bool:
    return not text.isascii() if clue is None else not clue or clue in text.casefold()
