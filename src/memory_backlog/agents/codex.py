"""Codex."""

from memory_backlog.agents import tools
from memory_backlog.agents.agent import Agent, Event, permission_decision

CODEX = Agent(
    title="Codex",
    events={"PreToolUse": Event("before a tool", "Bash|Edit|Write")},  # its settings spell apply_patch `Edit|Write`
    tools={"Bash": tools.shell, "apply_patch": tools.patch},
    answer=permission_decision,
    approval="next turn",  # it runs a call that is answered with `ask`
    start_variable=None,
    team_file=".codex/hooks.json",
    hook_arguments="guard hook --agent codex",
    timeout=30,
    needs="trust the folder, then trust the hook; until you do, the hook is skipped",
)
