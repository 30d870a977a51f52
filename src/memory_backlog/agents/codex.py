"""Codex."""

from memory_backlog.agents import results, tools
from memory_backlog.agents.agent import Agent, Event, SettingsFile, UserFolder, permission_decision

CODEX = Agent(
    title="Codex",
    events={
        "PreToolUse": Event("before a tool", "Bash|Edit|Write"),  # its settings spell apply_patch `Edit|Write`
        "PostToolUse": Event("after a command", "Bash"),
        "Stop": Event("the end of a turn"),
    },
    tools={"Bash": tools.shell, "apply_patch": tools.patch},
    answer=permission_decision,
    approval="next turn",  # it runs a call that is answered with `ask`
    result=results.of_codex,
    waits_longer="give the call a longer `yield_time_ms`, or poll it with `write_stdin` until it ends",
    start_variable=None,
    project_files=(SettingsFile(".codex/hooks.json"),),
    user_folder=UserFolder("CODEX_HOME", "~/.codex"),
    user_file=SettingsFile("hooks.json"),
    hook_arguments="guard hook --agent codex",
    timeout=30,
    needs="trust the folder, then trust the hook; until you do, the hook is skipped",
    global_needs="trust the hook, with /hooks; until you do, it is skipped in silence",
)
