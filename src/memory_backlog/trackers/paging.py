"""How many items to ask for at once. GitHub ends a query that is too heavy, and only a smaller one then succeeds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from memory_backlog.planning.tracker import RateLimited, TrackerError

SIZES = 100, 50, 20, 5, 1
"""One for each try of a read."""
GROWS_AFTER = 10
"""Pages in a row. One heavy issue must not make a long listing go on one issue at a time."""

T = TypeVar("T")


@dataclass(slots=True)
class PageSize:
    _step: int = 0
    _successes: int = 0

    @property
    def items(self) -> int:
        """How many the last attempt asked for, if it succeeded."""
        return SIZES[self._step]

    def attempt(self, ask: Callable[[int], T]) -> T:
        if self._step and self._successes >= GROWS_AFTER:
            self._step, self._successes = self._step - 1, 0
        try:
            answer = ask(self.items)
        except TrackerError as error:
            if not isinstance(error, RateLimited):
                self._step, self._successes = min(self._step + 1, len(SIZES) - 1), 0
            raise
        self._successes += 1
        return answer
