"""The guard hook's answer, in the agent's own form, and the reason that the model is given."""

from __future__ import annotations

import time

from memory_backlog.guards import hits
from memory_backlog.guards.shell.budget import MAX_CHARACTERS, MAX_COMMANDS, MAX_PIECES
from memory_backlog.hook.judging import SECONDS
from memory_backlog.hook.reasons import reasons
from memory_backlog.terminal import printable
from memory_backlog.user_folders import state_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.agents.agent import Json
    from memory_backlog.guards.guard import Guard
    from memory_backlog.hook.call import Call
    from memory_backlog.hook.judging import Judgement

    Decision = tuple[str, str]
    """`deny` or `ask`, and a sentence that tells the model what to do next."""

PARTIAL = (
    f"this call is too large, so the rest of it was not judged. The limits are {MAX_COMMANDS:,} commands, "
    f"{MAX_PIECES:,} words, {MAX_CHARACTERS >> 20} MiB and {SECONDS} seconds."
)
_DENIED = (
    "The call was not run. Keep to the rule instead of working around it, or tell the user why you cannot. "
    "If the guard seems wrong, show them its file: {files}"
)
_ASK = "Ask the user, and end your turn. If they agree, make exactly this call again: it will then pass once."
_CANNOT_ASK = "This needs the user's approval, which cannot be given here. Ask the user to run it themselves."
_REMINDED = "The call was not run. This is a reminder, given once: if the call is still right, you may repeat it."
_SENT_BACK = "Do that before you finish. If it cannot pass, say so to the user, and finish."


def answer_call(judgement: Judgement) -> tuple[Json, bool]:
    """The answer before a tool, and whether the tool may run."""
    _count(judgement)
    decision, advice = _decide(judgement) or (None, "")
    reply = judgement.call.agent.answer(decision, "\n".join([*reasons(judgement), advice])) if decision else {}
    return reply | _notices(judgement), decision != "deny"


def answer_finish(judgement: Judgement) -> Json:
    """All four agents go back to work on the same answer."""
    _count(judgement)
    reason = "\n".join([*reasons(judgement), _SENT_BACK])
    return ({"decision": "block", "reason": reason} if judgement.breaches else {}) | _notices(judgement)


def _count(judgement: Judgement) -> None:
    call, by_folder = judgement.call, dict[str, dict[str, str]]()
    if judgement.breaches and call.session.is_first_firing():
        for breach in judgement.breaches:
            checkout = judgement.applying.visited.get(breach.guard, call.checkout)
            folder = state_folder() if breach.guard.is_personal else call.state_of(checkout)
            by_folder.setdefault(folder, {})[breach.guard.name] = breach.action
    for folder, actions in by_folder.items():
        hits.record(folder, actions, time.time())


def _decide(judgement: Judgement) -> Decision | None:
    def with_action(action: str) -> list[Guard]:
        return list({breach.guard: None for breach in judgement.breaches if breach.action == action})

    # A reminder counts as given even if a `deny` wins, since the reason holds every message.
    paths = map(judgement.path_of, with_action("remind"))
    reminders = [path for path in paths if judgement.call.session.takes_reminder(path)]
    if denying := with_action("deny"):
        return "deny", _DENIED.format(files=printable(", ".join(dict.fromkeys(map(judgement.path_of, denying)))))
    if reminders:
        return "deny", _REMINDED
    return _ask(judgement.call) if with_action("ask") or judgement.guards_touched else None


def _ask(call: Call) -> Decision | None:
    """Only a new prompt starts a turn, so if a stopped call comes back in a later turn, the user has answered.

    That does not hold for a subagent, whose turns come from its parent.
    """
    if call.agent.approval == "prompt":
        return "ask", "This call needs the user's approval."
    if call.agent.approval == "none" or call.is_subagents or not (turns := call.session.attempts("turn_id")):
        return "deny", _CANNOT_ASK
    stopped_in, passes = None, False
    for turn in turns:
        passes = stopped_in not in (None, turn)
        stopped_in = None if passes else turn
    return None if passes else ("deny", _ASK)


def _notices(judgement: Judgement) -> Json:
    call = judgement.call
    news = [*filter(call.session.takes_notice, dict.fromkeys(call.notices)), *[PARTIAL] * judgement.is_partial]
    return {"systemMessage": "\n".join(f"memory-backlog: {printable(one)}" for one in news)} if news else {}
