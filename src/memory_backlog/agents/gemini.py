"""Gemini CLI."""

from memory_backlog.agents import tools
from memory_backlog.agents.agent import Agent, Event

GEMINI = Agent(
    title="Gemini CLI",
    events={"BeforeTool": Event("before a tool", "^(run_shell_command|write_file|replace)$")},
    tools={"run_shell_command": tools.shell, "write_file": tools.write, "replace": tools.edit},
    answer=lambda decision, reason: {"decision": decision, "reason": reason},
    approval="none",  # with no terminal it hangs on `ask`, and its events do not tell one turn from the next
    start_variable="CLAUDE_PROJECT_DIR",  # it sets that too, for hooks that were written for Claude Code
    team_file=".gemini/settings.json",
    hook_arguments="guard hook --agent gemini",
    timeout=30_000,
    needs="trust the folder, and start in the repository's root; in a subfolder the hook is ignored",
)
