"""The events that agents send before a tool runs, in the shapes that their clients use, and the hook's answers."""

import json
from itertools import count
from pathlib import Path
from typing import NamedTuple

SHELLS = {"claude": "Bash", "copilot": "Bash", "codex": "Bash", "gemini": "run_shell_command"}
FORCE_PUSH = '[[command]]\nrun = "git push"\nwith = "-f"\n'

_ids = count()


class HookAnswer(NamedTuple):
    decision: str | None
    reason: str
    notice: str


def save_guard(repo, name, matchers=FORCE_PUSH, action="deny"):
    text = f'message = "Mind {name}."\naction = "{action}"\n{matchers}'
    return repo.write(f".memory-backlog/guards/{name}.toml", text)


def event(tool, given, agent="claude", **fields):
    """A new call each time, in the current folder."""
    call_id = {"timestamp" if agent in ("copilot", "gemini") else "tool_use_id": f"call-{next(_ids)}"}
    name = "BeforeTool" if agent == "gemini" else "PreToolUse"
    usual = {"session_id": "one", "cwd": str(Path.cwd()), "hook_event_name": name, **call_id}
    return usual | {"tool_name": tool, "tool_input": given} | {key: str(value) for key, value in fields.items()}


def command(text, agent="claude", **fields):
    return event(SHELLS[agent], {"command": text}, agent, **fields)


def read_answer(output, agent="claude"):
    reply = json.loads(output) if output else {}
    notice = reply.pop("systemMessage", "")
    if agent == "gemini":
        decision, reason = reply.pop("decision", None), reply.pop("reason", "")
    else:
        inner = reply.pop("hookSpecificOutput", {})
        decision, reason = inner.get("permissionDecision"), inner.get("permissionDecisionReason", "")
    assert reply == {}, "Codex discards an answer that has any other key"
    return HookAnswer(decision, reason, notice)
