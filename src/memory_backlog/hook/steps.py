"""What the hook remembers of steps in one checkout, and what follows from that.

In the folder `steps`, each file's name is a digest:

- One for each step and state of its files has a line `time outcome call session` for each run. All worktrees share it.
- One for each step and worktree has the time of each pass.
- One for each run that is going on. A write to the step's files removes it, and then the run cannot pass.

The session's own file says which runs it started, which files it wrote, and when it was sent back.
"""

from __future__ import annotations

import os
import time

from memory_backlog.errors import Failure
from memory_backlog.guards.disk import read_regular
from memory_backlog.guards.steps import steps_of
from memory_backlog.hook.records import Records, digest
from memory_backlog.user_folders import stand_in_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from memory_backlog.git.folders import Checkout
    from memory_backlog.guards.activity import Activity, FileWrite
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Breach
    from memory_backlog.guards.kinds.step import StepMatcher
    from memory_backlog.guards.steps import Result
    from memory_backlog.hook.call import Call
    from memory_backlog.hook.contents import Contents

MOST_SENT_BACK = 3

_MOST_WRITES_NOTED = 200
_HIDDEN = (
    "Its last run hid its exit status, as a pipe, a `;`, `||` or `&` after it does. Run {step} by itself, "
    "or put `set -o pipefail;` first."
)
_UNFINISHED = "Its last run went to the background, where its end is never reported. Run {step} again, and {wait}."
_TOO_SLOW = "It went to the background twice, so only the user can say whether it has passed."
_NO_RESULTS = (
    "this hook is not told how commands end, so a step counts as passed once it starts. "
    "Run `memory-backlog init` again, and restart the agent."
)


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


class RecordedSteps:
    def __init__(self, call: Call, checkout: Checkout) -> None:
        self._call = call
        self._checkout = checkout
        self._own = Records(os.path.join(call.state_of(checkout), "steps"))
        self._all = [
            Records(os.path.join(one, "steps")) for one in (checkout.private_dir, stand_in_for(checkout.private_dir))
        ]
        self._contents: Contents | None = None
        self._ids: dict[StepMatcher, dict[str, str]] = {}

    def due(self, step: StepMatcher, judge: Judge, only_if_changed: bool) -> Breach | None:
        return self._unless_passed(step, judge, lambda _: not only_if_changed or self._is_changed(step, judge))

    def due_at_finish(self, step: StepMatcher, judge: Judge) -> Breach | None:
        session, passed_at = self._call.session, max(self._lines(self._key(step)), default="")
        written = [note.split() for note in session.notes("wrote", self._key(step)) if note > passed_at]
        earlier = {note.partition(" ")[2] for note in session.notes("sent back") if note > passed_at}
        if not written or len(earlier - {session.call_id}) >= MOST_SENT_BACK:
            return None

        def is_owed(state: str) -> bool:
            is_new = self._has_changed_one(written, step) and session.is_first("sent back for", state)
            return is_new and session.add(f"{_now()} {session.call_id}", "sent back")

        return self._unless_passed(step, judge, is_owed)

    def note_start(self, activity: Activity, judge: Judge) -> None:
        """The call is about to run."""
        for step in steps_of(judge):
            if writes := step.writes(activity, judge, even_if_ignored=True):
                self._void_runs(step, activity, judge)
            if writes and step.is_before_finish:
                self._note_writes(step, writes[:_MOST_WRITES_NOTED])
            if attempt := step.attempt(activity, judge):
                try:
                    state = self._state(step, judge)
                except Failure:
                    continue  # the user is told when the step is due
                session, key = self._call.session, self._key(step)
                outcomes = f"{attempt.if_it_succeeds} {attempt.if_it_fails}"
                self._own.append(state, f"{_now()} started {session.call_id} {session.id}")
                self._own.append(f"{key}-{session.call_id}", "")
                session.add(f"{key} {session.call_id} {state} {outcomes}", "started", self._call.pairing)

    def note_end(self, result: Result, judge: Judge) -> None:
        """The call has ended. The folder that the agent reports may have changed since, so the start's notes decide."""
        session = self._call.session
        started = {
            row[0]: row[1:] for note in session.notes("started", self._call.pairing) if len(row := note.split()) == 5
        }
        for step in steps_of(judge):
            if (key := self._key(step)) not in started:
                continue
            call, state_at_start, if_it_succeeds, if_it_fails = started.pop(key)
            try:
                state = self._state(step, judge)
            except Failure:
                continue
            is_undisturbed = self._own.remove(f"{key}-{call}")
            outcome = {"succeeded": if_it_succeeds, "failed": if_it_fails, "unfinished": "started"}[result]
            outcome = "ended" if outcome == "passed" and not is_undisturbed else outcome
            if state != state_at_start and result != "unfinished":
                self._own.append(state_at_start, f"{_now()} ended {call} {session.id}")
            self._own.append(state, f"{_now()} {outcome} {call} {session.id}")
            if outcome == "passed":
                self._own.append(key, _now())

    def _unless_passed(self, step: StepMatcher, judge: Judge, is_needed: Callable[[str], bool]) -> Breach | None:
        """Where no pass could be recorded, the agent could never go on. So the step is passed over."""
        call = self._call
        try:
            history = History(self._lines(state := self._state(step, judge)))
            if history.has_passed or self._counts_as_passed(history) or not is_needed(state):
                return None
            if not (call.is_trial or (self._own.append(state, "") and call.session.add("", "was due"))):
                raise Failure("its runs cannot be recorded (is the disk full?)")
        except Failure as error:
            call.notices.append(f"passed over the step {step} of the guard {step.guard.name}, as {error}")
            return None
        if len(history.unfinished) > 1:
            breach = step.breach(_TOO_SLOW)
            breach.action = "ask" if breach.action == "deny" else breach.action
            return breach
        advice = _UNFINISHED if history.unfinished else _HIDDEN if history.hid_status else ""
        return step.breach(advice.format(step=step, wait=self._call.agent.waits_longer))

    def _counts_as_passed(self, history: History) -> bool:
        """A hook that 1.1 installed is never told of a result, and must not stop the agent for ever."""
        call = self._call
        if call.session.id not in history.unfinished.values() or call.session.notes("a result came"):
            return False
        from memory_backlog.agents.hooks_file import calls_guard_hook

        if calls_guard_hook(call.agent, "after a command", call.checkout.root if call.checkout else None, call.start):
            return False
        call.notices.append(_NO_RESULTS)
        return True

    def _void_runs(self, step: StepMatcher, activity: Activity, judge: Judge) -> None:
        running = [(records, name) for records in self._all for name in records.names(f"{self._key(step)}-")]
        for records, name in running if running and step.writes(activity, judge) else ():
            if not name.endswith(self._call.session.call_id):
                records.remove(name)

    def _note_writes(self, step: StepMatcher, writes: list[tuple[str, FileWrite]]) -> None:
        """With what each file holds before. Later, a file that is gone could not be told from an ignored one."""
        session = self._call.session
        ignored = self._call.disk.ignored(write.path for _, write in writes if write.on == "delete")
        session.first("", "wrote")
        for path, write in writes:
            if write.on != "rewrite" and write.path not in ignored:
                session.add(f"{_now()} {digest(path)} {_content(write.path)} {write.on}", "wrote", self._key(step))

    def _has_changed_one(self, written: list[list[str]], step: StepMatcher) -> bool:
        """Whether a file that the session wrote differs from what it was before the first of these writes."""
        rows, root = [row for row in written if len(row) == 4], self._checkout.root
        before, deleted = {row[1]: row[2] for row in reversed(rows)}, {row[1] for row in rows if row[3] == "delete"}
        present = {name: path for path in self._ids[step] if (name := digest(path)) in before}
        now = dict.fromkeys(deleted, "none") | {
            name: _content(os.path.join(root, path)) for name, path in present.items()
        }
        return any(content != before[name] for name, content in now.items())

    def _key(self, step: StepMatcher) -> str:
        return digest(step.identity, self._checkout.root)

    def _state(self, step: StepMatcher, judge: Judge) -> str:
        """A digest of the step and of its files as they are now."""
        from memory_backlog.hook.contents import Contents, fingerprint

        self._contents = self._contents or Contents(self._checkout.root)
        if step not in self._ids:
            self._ids[step] = self._contents.ids(lambda path: step.is_about(path, judge))
        return digest(step.identity, fingerprint(self._ids[step]))

    def _is_changed(self, step: StepMatcher, judge: Judge) -> bool:
        assert self._contents
        return self._contents.differ_from_default_branch(self._ids[step], lambda path: step.is_about(path, judge))

    def _lines(self, name: str) -> list[str]:
        return [line for records in self._all for line in records.lines(name)]


def _now() -> str:
    """These sort as text."""
    return f"{time.time_ns():020}"


def _content(path: str) -> str:
    try:
        return digest(read_regular(path, 1 << 24) or os.stat(path).st_size)
    except (OSError, ValueError):
        return "none"
