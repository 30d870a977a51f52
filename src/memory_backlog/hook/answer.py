"""The guard hook's reply to a call that matched a guard, or for which a guard had to be passed over."""

from __future__ import annotations

import time

from memory_backlog.guards import hits
from memory_backlog.guards.guard import guard_path
from memory_backlog.hook.session import Session
from memory_backlog.terminal import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from memory_backlog.agents.agent import Agent, Json
    from memory_backlog.hook.judging import Judgement

    Decision = tuple[str, str]
    """`deny` or `ask`, and a sentence that tells the model what to do next."""

_DENIED = (
    "The call was not run. Keep to the rule instead of working around it, or tell the user why you cannot. "
    "If the guard seems wrong, show them its file: {files}"
)
_ASK = "Ask the user, and end your turn. If they agree, make exactly this call again: it will then pass once."
_REMINDED = "The call was not run. This is a reminder, given once: if the call is still right, you may repeat it."


def reply_to(judgement: Judgement, agent: Agent, event: Json, private_dir: str) -> Json:
    session = Session(private_dir, event)
    actions = {breach.guard.name: breach.guard.action for breach in judgement.breaches}
    if actions and session.is_first_firing():
        hits.record(private_dir, actions, time.time())
    reply: Json = {}
    if decided := _decide(actions, bool(judgement.guards_touched), agent, session):
        decision, advice = decided
        reply |= agent.answer(decision, "\n".join([*_reasons(judgement), advice]))
    if news := list(filter(session.takes_notice, judgement.passed_over)):
        reply["systemMessage"] = "\n".join(f"memory-backlog passed over a guard. {printable(one)}" for one in news)
    return reply


def _decide(actions: dict[str, str], touches_a_guard: bool, agent: Agent, session: Session) -> Decision | None:
    # A reminder counts as given even if a `deny` wins, since the reason holds every message.
    reminders = [name for name, action in actions.items() if action == "remind" and session.takes_reminder(name)]
    if denying := [guard_path(name) for name, action in actions.items() if action == "deny"]:
        return "deny", _DENIED.format(files=printable(", ".join(denying)))
    if reminders:
        return "deny", _REMINDED
    if "ask" in actions.values() or touches_a_guard:
        return _ask(agent, session)
    return None


def _ask(agent: Agent, session: Session) -> Decision | None:
    """Only a new prompt starts a turn, so if a stopped call comes back in a later turn, the user has answered."""
    if agent.approval == "prompt":
        return "ask", "This call needs the user's approval."
    if agent.approval == "none" or not (turns := session.attempts("turn_id")):
        return "deny", "This needs the user's approval, which cannot be given here. Ask the user to run it themselves."
    stopped_in, passes = None, False
    for turn in turns:
        passes = stopped_in not in (None, turn)
        stopped_in = None if passes else turn
    return None if passes else ("deny", _ASK)


def _reasons(judgement: Judgement) -> Iterator[str]:
    for name, breach in {breach.guard.name: breach for breach in judgement.breaches}.items():
        place = f" ({breach.path})" if breach.path else ""
        yield from map(printable, f"memory-backlog guard {name}{place}: {breach.guard.message.strip()}".split("\n"))
    for path in judgement.guards_touched:
        yield printable(f"memory-backlog: this call changes or deletes {path}, a guard that is committed.")
