"""Whether a step is due in a checkout, going by its `contents`, the recorded `runs`, and what was `written`."""

from __future__ import annotations

import os

from memory_backlog.errors import Failure
from memory_backlog.guards.steps import steps_of
from memory_backlog.hook.records import digest, now
from memory_backlog.hook.runs import History, Runs
from memory_backlog.hook.written import Written, note_writes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from memory_backlog.git.folders import Checkout
    from memory_backlog.guards.activity import Activity
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Breach
    from memory_backlog.guards.kinds.step import StepMatcher
    from memory_backlog.guards.steps import Result
    from memory_backlog.hook.call import Call
    from memory_backlog.hook.contents import Contents, Files
    from memory_backlog.hook.time_limit import Stopwatch

MOST_SENT_BACK = 3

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


class RecordedSteps:
    def __init__(self, call: Call, checkout: Checkout, overhead: Stopwatch) -> None:
        self._call = call
        self._checkout = checkout
        self._overhead = overhead
        self._runs = Runs(call, checkout)
        self._contents: Contents | None = None
        self._files: dict[str, Files] = {}

    def note_start(self, activity: Activity, judge: Judge) -> None:
        for step in steps_of(judge):
            key, writes = self._key(step), step.writes(activity, judge, even_if_ignored=True)
            if writes and self._runs.is_running(key) and step.writes(activity, judge):  # git is asked last
                self._runs.void(key)
            if writes and step.is_before_finish:
                note_writes(self._call, self._checkout.root, key, writes)
            if (attempt := step.attempt(activity, judge)) and (state := self._state_if_known(step, judge)):
                self._runs.start(key, state, attempt)

    def note_end(self, result: Result, judge: Judge) -> None:
        """The folder that the agent reports may have changed since the call began, so the start's notes decide."""
        started = self._runs.started()
        for step in steps_of(judge):
            if (notes := started.pop(key := self._key(step), None)) and (state := self._state_if_known(step, judge)):
                self._runs.end(key, state, result, notes)

    def due(self, step: StepMatcher, judge: Judge, only_if_changed: bool) -> Breach | None:
        return self._unless_passed(step, judge, lambda files: not only_if_changed or files.differ_from_default_branch)

    def due_at_finish(self, step: StepMatcher, judge: Judge) -> Breach | None:
        session, passed_at = self._call.session, self._runs.last_pass(self._key(step))
        written = Written(self._call, self._key(step), since=passed_at)
        earlier = {note.partition(" ")[2] for note in session.notes("sent back") if note > passed_at}
        if not written.before or len(earlier - {session.call_id}) >= MOST_SENT_BACK:
            return None

        def is_sent_back(files: Files) -> bool:
            return (
                written.has_changed_one(os.path.join(self._checkout.root, *path.split("/")) for path in files.ids)
                and session.is_first("sent back for", _state(step, files))
                and session.add(f"{now()} {session.call_id}", "sent back")
            )

        return self._unless_passed(step, judge, is_sent_back)

    def _unless_passed(self, step: StepMatcher, judge: Judge, is_needed: Callable[[Files], bool]) -> Breach | None:
        """A step that could never be seen to pass would stop the agent for ever, so it is passed over."""
        try:
            state = _state(step, files := self._files_of(step, judge))
            history = self._runs.history(state)
            if history.has_passed or self._was_started_with_no_results(history) or not is_needed(files):
                return None
            if self._is_left_out(step):
                raise Failure("this sparse checkout leaves its folder out")
            if not (self._call.is_trial or self._runs.can_record(state)):
                raise Failure("its runs cannot be recorded (is the disk full?)")
        except Failure as error:
            self._call.notices.append(f"passed over the step {step} of the guard {step.guard.name}, as {error}")
            return None
        if len(history.unfinished) > 1:
            breach = step.breach(_TOO_SLOW)
            breach.action = "ask" if breach.action == "deny" else breach.action
            return breach
        advice = _UNFINISHED if history.unfinished else _HIDDEN if history.hid_status else ""
        return step.breach(advice.format(step=step, wait=self._call.agent.waits_longer))

    def _was_started_with_no_results(self, history: History) -> bool:
        """A hook that 1.1 installed is never told how a command ends."""
        call = self._call
        if call.session.id not in history.unfinished.values() or call.session.notes("a result came"):
            return False
        from memory_backlog.agents.hooks_file import calls_guard_hook

        if calls_guard_hook(call.agent, "after a command", call.checkout.root if call.checkout else None, call.start):
            return False
        call.notices.append(_NO_RESULTS)
        return True

    def _is_left_out(self, step: StepMatcher) -> bool:
        folders = [os.path.join(self._checkout.root, folder) for folder in step.folders or [""]]
        return self._checkout.may_be_sparse and not any(map(os.path.isdir, folders))

    def _key(self, step: StepMatcher) -> str:
        return digest(step.identity, self._checkout.root)

    def _state_if_known(self, step: StepMatcher, judge: Judge) -> str | None:
        try:
            return _state(step, self._files_of(step, judge))
        except Failure:
            return None  # the user is told when the step is due

    def _files_of(self, step: StepMatcher, judge: Judge) -> Files:
        """Steps with the same `paths` share them."""
        from memory_backlog.hook.contents import Contents, Files

        if (paths := ascii(step.paths)) not in self._files:
            with self._overhead:
                self._contents = self._contents or Contents(self._checkout.root)
                self._files[paths] = Files(self._contents, lambda path: step.is_about(path, judge))
        return self._files[paths]


def _state(step: StepMatcher, files: Files) -> str:
    return digest(step.identity, files.fingerprint)
