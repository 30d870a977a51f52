"""A limit on work that no busy machine can break: lines of Python are counted, and nothing is timed."""

import sys
from contextlib import contextmanager


class TooManySteps(BaseException):
    """No `except Exception` in the code under test can swallow it."""


@contextmanager
def within_steps(limit):
    """Fails as soon as the block has run more than `limit` lines. It cannot see inside a regular expression."""
    left = limit

    def count(frame, event, argument):
        nonlocal left
        if (left := left - (event == "line")) < 0:
            raise TooManySteps(f"more than {limit:,} lines were run")
        return count

    tracer = sys.gettrace()  # the one that measures coverage
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(tracer)
