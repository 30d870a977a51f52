"""Waiting on a server: how often a request is tried, and how long its answer may take."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from memory_backlog.errors import Failure

ATTEMPTS = 5
FIRST_BACKOFF = 0.5
READ_GRACE = 5.0
"""A read is left alone for this many seconds, so that a tick that was told to stop can still fetch before it pushes."""

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class RetryPolicy:
    """`timeout` and `max_wait` are the settings of those names, in seconds.

    `sleep` may raise to end a wait, as the kill switch does. It is called with 0 to ask whether to go on waiting.
    """

    timeout: float = 15
    max_wait: float = 120
    sleep: Callable[[float], None] = time.sleep

    def retry(self, attempt: Callable[[], T], wait_after: Callable[[Failure, float], float | None]) -> T:
        """`wait_after` is given a failure and the usual backoff, and returns the wait, or None to give up."""
        waited = 0.0
        for failures in range(ATTEMPTS - 1):
            try:
                return attempt()
            except Failure as error:
                wait = wait_after(error, FIRST_BACKOFF * 2**failures)
                if wait is None or (waited := waited + wait) > self.max_wait:
                    raise
            self.sleep(wait)
        return attempt()

    def wait_for(self, ends_within: Callable[[float], bool], limit: float, is_write: bool) -> bool:
        """Returns whether the work ended in `limit` seconds. `ends_within` blocks for the seconds that it is given.

        A socket's timeout cannot do this, since it starts again with every byte. A write gets the whole of `timeout`
        before it can be interrupted, because nobody knows what became of one that was cut short.
        """
        deadline = time.monotonic() + limit
        stretch = self.timeout if is_write else min(self.timeout, READ_GRACE)
        while not ends_within(stretch):
            if (left := deadline - time.monotonic()) <= 0:
                return False
            self.sleep(0)
            stretch = min(1.0, left)
        return True
