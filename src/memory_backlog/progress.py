"""How slow work reports its progress to whoever draws it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Advance = Callable[[int, int], None]
"""Is told how much is done, and of how much."""
Progress = Callable[[str], AbstractContextManager[Advance]]
"""Starts a stage of the work that has this label."""


def no_advance(done: int, total: int) -> None:
    pass


def no_progress(label: str) -> AbstractContextManager[Advance]:
    return nullcontext(no_advance)
