"""The record of a step's runs. A key names a step in one worktree, and a state a step with its files' contents.

The folder `steps` has three kinds of file:

- A state's has a line `time outcome call session` for each run. All worktrees share it.
- A key's has the time of each pass.
- `key-call` marks a run that is going on. A write to the step's files removes it, and then the run cannot pass.
"""

from __future__ import annotations

import os

from memory_backlog.hook.records import Records, now
from memory_backlog.user_folders import stand_in_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.git.folders import Checkout
    from memory_backlog.guards.kinds.step import Attempt
    from memory_backlog.guards.steps import Result
    from memory_backlog.hook.call import Call


class History:
    """What the runs of a step on one state of its files come to."""

    def __init__(self, lines: list[str]) -> None:
        self.has_passed = self.hid_status = False
        self.unfinished: dict[str, str] = {}
        """The session of each call whose end was not reported."""
        for _, outcome, call, session in sorted(row for line in lines if len(row := line.split()) == 4):
            if outcome == "started":
                self.unfinished[call] = session
                continue
            self.unfinished.pop(call, None)
            self.hid_status = outcome == "hidden"
            if outcome in ("passed", "failed"):
                self.has_passed, self.unfinished = outcome == "passed", {}


class Runs:
    """A session that only visits the repository writes elsewhere than one that started in it. Each reads both."""

    def __init__(self, call: Call, checkout: Checkout) -> None:
        self._call = call
        self._own = Records(os.path.join(call.state_of(checkout), "steps"))
        folders = checkout.private_dir, stand_in_for(checkout.private_dir)
        self._both = [Records(os.path.join(folder, "steps")) for folder in folders]

    def history(self, state: str) -> History:
        return History(self._lines(state))

    def last_pass(self, key: str) -> str:
        """Its time, or "" if there was none."""
        return max(self._lines(key), default="")

    def can_record(self, state: str) -> bool:
        return self._own.append(state, "") and self._call.session.add("", "was due")

    def start(self, key: str, state: str, attempt: Attempt) -> None:
        call = self._call.session.call_id
        self._add(state, "started", call)
        self._own.append(f"{key}-{call}", "")
        note = f"{key} {call} {state} {attempt.if_it_succeeds} {attempt.if_it_fails}"
        self._call.session.add(note, "started", self._call.pairing)

    def started(self) -> dict[str, list[str]]:
        """By key, what `start` noted for the call that has now ended."""
        notes = self._call.session.notes("started", self._call.pairing)
        return {row[0]: row[1:] for note in notes if len(row := note.split()) == 5}

    def end(self, key: str, state: str, result: Result, started: list[str]) -> None:
        call, state_at_start, if_it_succeeds, if_it_fails = started
        outcome = {"succeeded": if_it_succeeds, "failed": if_it_fails, "unfinished": "started"}[result]
        if not self._own.remove(f"{key}-{call}") and outcome == "passed":
            outcome = "ended"
        if state != state_at_start and result != "unfinished":
            self._add(state_at_start, "ended", call)
        self._add(state, outcome, call)
        if outcome == "passed":
            self._own.append(key, now())

    def is_running(self, key: str) -> bool:
        return any(records.names(f"{key}-") for records in self._both)

    def void(self, key: str) -> None:
        """No run that another call has started can pass any more."""
        for records in self._both:
            for name in {*records.names(f"{key}-")} - {f"{key}-{self._call.session.call_id}"}:
                records.remove(name)

    def _add(self, state: str, outcome: str, call: str) -> None:
        self._own.append(state, f"{now()} {outcome} {call} {self._call.session.id}")

    def _lines(self, name: str) -> list[str]:
        """After the clock was set back, a failure in the future would outlast every pass. So it is left out."""
        lines = [line for records in self._both for line in records.lines(name)]
        latest = now()
        return [line for line in lines if line.partition(" ")[0] <= latest]
