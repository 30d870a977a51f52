"""What the guards on offer would have stopped. It is counted beside the questions, so that no screen waits for it."""

from collections.abc import Iterable
from threading import Event, Thread
from typing import NamedTuple

from memory_backlog.config.project import Project
from memory_backlog.errors import explain
from memory_backlog.guards.guard import Guard
from memory_backlog.replay.tally import PastMatch, Replay, Stopped, Tally, replay
from memory_backlog.terminal import counted

_TIME_TO_STOP = 2  # seconds; a fetch that hangs must not keep the person waiting


class Count(NamedTuple):
    sentence: str
    is_most: bool = False
    """Whether more than half of the commits, or of the calls, break the guard."""
    latest: tuple[PastMatch, ...] = ()


class Counting:
    def __init__(self, project: Project) -> None:
        self._project, self._stop = project, Event()
        self._counts: dict[Guard, Count | None] = {}
        self._threads: list[Thread] = []

    def start(self, guards: Iterable[Guard]) -> None:
        """One pass through the history serves all of these that are new."""
        if new := [guard for guard in guards if guard not in self._counts]:
            self._counts.update(dict.fromkeys(new))
            self._threads.append(Thread(target=self._count, args=[new], daemon=True))
            self._threads[-1].start()

    def of(self, guard: Guard) -> Count | None:
        """None until it has been counted."""
        return self._counts.get(guard)

    def stop(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join(_TIME_TO_STOP)

    def _count(self, guards: list[Guard]) -> None:
        try:
            whole = replay(self._project, guards, stop=self._stop)
            self._counts.update({tally.guard: _count_of(tally, whole) for tally in whole.guards})
        except Stopped:
            pass
        except Exception as error:  # a rule can be decided without its history
            self._counts.update(dict.fromkeys(guards, Count(f"Its history could not be read: {explain(error)}")))


def _count_of(tally: Tally, whole: Replay) -> Count:
    every = [(tally.commits, whole.commits, "past commit"), (tally.calls, whole.calls, "agent call")]
    known = [(count, total, noun) for count, total, noun in every if count is not None]
    stopped = " and ".join(f"{count} of {counted(total, noun)}" for count, total, noun in known)
    sentences = [f"It would have stopped {stopped}."] if known else []
    sentences += [f"Past {noun} could not be counted." for noun in sorted(tally.unknown)]
    is_most = any(2 * count > total for count, total, _ in known)
    return Count(
        " ".join(sentences) or "No past commit or agent call here is of a kind that it judges.",
        is_most,
        tuple(tally.latest),
    )
