"""What earlier calls did about each step. The hook keeps that on the disk; examples and replay imagine it here."""

from __future__ import annotations

from memory_backlog.guards.kinds.step import Attempt, StepMatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal, Protocol

    from memory_backlog.guards.activity import Activity
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Breach

    Result = Literal["succeeded", "failed", "unfinished"]

    class Steps(Protocol):
        def note_start(self, activity: Activity, judge: Judge) -> None:
            """A call is about to run."""

        def note_end(self, result: Result, judge: Judge) -> None:
            """That call has ended, or has gone to the background."""

        def due(self, step: StepMatcher, judge: Judge, only_if_changed: bool) -> Breach | None:
            """A breach unless the step has passed or, with `only_if_changed`, its files are the default branch's."""

        def due_at_finish(self, step: StepMatcher, judge: Judge) -> Breach | None:
            """A breach if the session should be sent back for this step."""


def steps_of(judge: Judge) -> list[StepMatcher]:
    return [matcher for matcher in judge.matchers if isinstance(matcher, StepMatcher)]


class ImaginedSteps:
    """One session with no disk, where the files have changed if a write says so."""

    def __init__(self) -> None:
        self._passed: set[StepMatcher] = set()
        self._changed: set[StepMatcher] = set()
        self._owed: set[StepMatcher] = set()
        self._attempts: dict[StepMatcher, Attempt] = {}

    def note_start(self, activity: Activity, judge: Judge) -> None:
        for step in steps_of(judge):
            if writes := step.writes(activity, judge):
                self._passed.discard(step)
                self._changed.add(step)
                self._owed |= {step} if any(write.on != "rewrite" for write in writes) else set()
        self._attempts = {step: attempt for step in steps_of(judge) if (attempt := step.attempt(activity, judge))}

    def note_end(self, result: Result, judge: Judge) -> None:
        for step, attempt in self._attempts.items():
            if result == "succeeded" and attempt.if_it_succeeds == "passed":
                self._passed.add(step)
                self._owed.discard(step)
            elif result == "failed" and attempt.if_it_fails == "failed":
                self._passed.discard(step)
        self._attempts = {}

    def due(self, step: StepMatcher, judge: Judge, only_if_changed: bool) -> Breach | None:
        return None if step in self._passed or (only_if_changed and step not in self._changed) else step.breach()

    def due_at_finish(self, step: StepMatcher, judge: Judge) -> Breach | None:
        """Once for each state of the files."""
        is_owed = step in self._owed
        self._owed.discard(step)
        return step.breach() if is_owed else None
