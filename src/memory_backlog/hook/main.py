"""`guard hook`, which an agent calls before each command and edit.

Its time is nearly all imports: `json`, `re` or `pathlib` alone would almost double it. So the modules on its way use
none of those, and each stage is imported only when a call gets that far.
"""

from __future__ import annotations

import os
import sys

from memory_backlog.agents.registry import AGENTS
from memory_backlog.agents.tools import text_of
from memory_backlog.guards.disk import Disk
from memory_backlog.hook import quick_json
from memory_backlog.hook.checkouts import session_worktrees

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
        reply = {} if is_switched_off() else _reply(agent, event)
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
    tool = agent.tools.get(text_of(event, "tool_name"))
    if not tool or text_of(event, "hook_event_name") not in ("", *agent.events):
        return {}
    cwd, disk = os.path.abspath(text_of(event, "cwd")), Disk()
    worktrees = session_worktrees(cwd, agent.start_variable and os.environ.get(agent.start_variable), disk)
    if not worktrees or not worktrees.may_have_guards():
        return {}

    from memory_backlog.hook.judging import Judgement

    judgement = Judgement(tool(event.get("tool_input"), cwd, disk), worktrees)
    if not (judgement.breaches or judgement.guards_touched or judgement.passed_over):
        return {}

    from memory_backlog.hook.answer import reply_to

    return reply_to(judgement, agent, event, worktrees.private_dir)
