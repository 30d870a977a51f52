"""`guard hook`, which an agent calls before each command and edit.

Nearly every call matches no guard, so that path imports nothing that Python has not loaded at start: `json` or `re`
alone would nearly double the time. What only a match needs is in `reply.py`, which is imported then.
"""

from __future__ import annotations

import _json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.agents.agent import Json

_USAGE = "usage: memory-backlog guard hook [--agent claude|codex|gemini], with the agent's event on standard input"


class _JsonDefaults:
    """The options that `json.loads` gives its scanner, which is written in C and loads in no time."""

    strict, object_hook, object_pairs_hook = True, None, None
    parse_int, parse_float, parse_constant = int, float, float


def run(arguments: list[str]) -> int:
    """Always 0: to some agents any other status means that the call is refused."""
    if os.environ.get("MEMORY_BACKLOG_GUARDS", "").lower() == "off":
        return 0
    try:
        reply = _reply(arguments, sys.stdin.buffer.read())
    except Exception as error:
        from memory_backlog.errors import explain
        from memory_backlog.terminal import printable

        reply = {"systemMessage": f"memory-backlog: no guard was applied to this call: {printable(explain(error))}"}
    if reply:
        import json

        print(json.dumps(reply))
    return 0


def _reply(arguments: list[str], raw: bytes) -> Json:
    from memory_backlog.agents.registry import AGENTS
    from memory_backlog.agents.tools import text_of
    from memory_backlog.agents.worktrees import session_worktrees
    from memory_backlog.guards.disk import Disk

    agent, event = AGENTS.get("=".join(arguments).removeprefix("--agent=") or "claude"), _parse(raw)
    if not agent or not isinstance(event, dict):
        print(_USAGE, file=sys.stderr)
        return {}
    tool = agent.tools.get(text_of(event, "tool_name"))
    if not tool or event.get("hook_event_name", agent.event) != agent.event:
        return {}
    cwd, disk = os.path.abspath(text_of(event, "cwd")), Disk()
    worktrees = session_worktrees(cwd, agent.start_variable and os.environ.get(agent.start_variable), disk)
    if not worktrees or not worktrees.may_have_guards():
        return {}

    from memory_backlog.agents.hearing import Hearing

    hearing = Hearing(tool(event.get("tool_input"), cwd, disk), worktrees)
    if not (hearing.breaches or hearing.guards_touched or hearing.passed_over):
        return {}

    from memory_backlog.agents.reply import reply_to

    return reply_to(hearing, agent, event, worktrees.private_dir)


def _parse(raw: bytes) -> object:
    """None for what is not JSON. The scanner has several ways to say so when `json` itself was never imported."""
    try:
        return _json.make_scanner(_JsonDefaults)(raw.decode(errors="replace").lstrip("\ufeff \t\r\n"), 0)[0]  # type: ignore[arg-type]
    except (StopIteration, ValueError, RecursionError, SystemError):
        return None
