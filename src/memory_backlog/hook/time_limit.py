"""Interrupting work that has taken too much processor time, whichever loop it is in."""

from __future__ import annotations

import time

from memory_backlog.guards.shell.budget import OutOfTime

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
else:
    import _signal as signal  # the same functions, less the import of `enum`

_INTERVAL = 0.05


class Stopwatch:
    """Adds up the processor time that is spent in its `with` blocks."""

    def __init__(self) -> None:
        self._earlier = 0.0
        self._start: float | None = None

    @property
    def seconds(self) -> float:
        return self._earlier + (0 if self._start is None else time.process_time() - self._start)

    def __enter__(self) -> None:
        self._start = time.process_time()

    def __exit__(self, *_: object) -> None:
        self._earlier, self._start = self.seconds, None


def finishes_by(deadline: Callable[[], float], work: Callable[[], object]) -> bool:
    """Does the work until it ends, or time or memory does. `deadline` is asked again and again, so it may move."""

    def check(*_: object) -> None:
        if time.process_time() > deadline():
            signal.setitimer(signal.ITIMER_PROF, 0)
            raise OutOfTime

    try:
        previous = signal.signal(signal.SIGPROF, check)
    except (AttributeError, ValueError):  # on Windows, or in another thread than the main one, there is no timer
        work()
        return True
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, _INTERVAL, _INTERVAL)
            work()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (OutOfTime, MemoryError):
        return False
    finally:
        signal.signal(signal.SIGPROF, previous)
    return True
