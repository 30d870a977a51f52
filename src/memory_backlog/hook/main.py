"""`guard hook`, which an agent calls before each command and edit, after each command, and at the end of its turn.

Its time is nearly all imports: `json`, `re` or `pathlib` alone would almost double it. So the modules on its way use
none of those, and each stage is imported only when an event gets that far.
"""

from __future__ import annotations

import os
import sys

from memory_backlog.agents.registry import AGENTS, sender_of
from memory_backlog.agents.tools import text_of
from memory_backlog.hook import quick_json
from memory_backlog.hook.call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.agents.agent import Agent, Json

SWITCH = "MEMORY_BACKLOG_GUARDS"

_USAGE = f"usage: memory-backlog guard hook [--agent {'|'.join(AGENTS)}], with the agent's event on standard input"


def run(arguments: list[str]) -> int:
    """Always 0: to some agents any other status means that the call is refused."""
    agent = AGENTS.get("=".join(arguments).removeprefix("--agent=") or "claude")
    try:
        event = quick_json.loads(sys.stdin.buffer.read())
        if not agent or not isinstance(event, dict):
            print(_USAGE, file=sys.stderr)
            return 0
        reply = {} if is_switched_off() else _reply(sender_of(event, agent), event)
    except Exception as error:
        from memory_backlog.errors import explain
        from memory_backlog.terminal import printable

        reply = {"systemMessage": f"memory-backlog: no guard was applied to this call: {printable(explain(error))}"}
    if reply:
        print(quick_json.dumps(reply))
    return 0


def is_switched_off() -> bool:
    return os.environ.get(SWITCH, "").lower() == "off"


def _reply(agent: Agent, event: Json) -> Json:
    known = agent.events.get(text_of(event, "hook_event_name") or next(iter(agent.events)))
    if not known:
        return {}
    call = Call(agent, event)
    if known.moment == "the end of a turn":
        return _at_finish(call)
    if text_of(event, "tool_name") not in agent.tools:
        return {}
    return _before_tool(call) if known.moment == "before a tool" else _after_command(call)


def _before_tool(call: Call) -> Json:
    from memory_backlog.hook.judging import Judgement

    judgement = Judgement(call)
    reply: Json = {}
    may_run = True
    if judgement.has_news:
        from memory_backlog.hook.answer import answer_call

        reply, may_run = answer_call(judgement)
    for judge, part in judgement.parts if may_run and not judgement.is_partial else ():
        if judge.steps:
            judge.steps.note_start(part, judge)
    return reply


def _after_command(call: Call) -> Json:
    """Only a step cares, so most commands get no further than the session's notes."""
    has_started_a_step = call.session.notes("started", call.pairing)
    if has_started_a_step or call.may_meet_guards():
        call.session.first("", "a result came")
    if has_started_a_step:
        from memory_backlog.hook.applying import Applying

        for judge, _ in Applying(call).judges(call.activity(), also_in=[call.start, call.cwd]):
            if judge.steps:
                judge.steps.note_end(call.agent.result(call.event), judge)
    return {}


def _at_finish(call: Call) -> Json:
    from memory_backlog.hook.written import roots_written_in

    if call.is_subagents or not (roots := roots_written_in(call)):
        return {}
    from memory_backlog.guards.activity import Activity
    from memory_backlog.hook.answer import answer_finish
    from memory_backlog.hook.judging import Judgement

    return answer_finish(Judgement(call, Activity(is_finish=True), also_in=roots))
