"""Gemini CLI."""

from memory_backlog.agents import tools
from memory_backlog.agents.agent import Agent, Event, SettingsFile, UserFolder

GEMINI = Agent(
    title="Gemini CLI",
    events={"BeforeTool": Event("before a tool", "^(run_shell_command|write_file|replace)$")},
    tools={"run_shell_command": tools.shell, "write_file": tools.write, "replace": tools.edit},
    answer=lambda decision, reason: {"decision": decision, "reason": reason},
    approval="none",  # with no terminal it hangs on `ask`, and its events do not tell one turn from the next
    start_variable="CLAUDE_PROJECT_DIR",  # it sets that too, for hooks that were written for Claude Code
    project_files=(SettingsFile(".gemini/settings.json", comments=True, root_only=True),),
    user_folder=UserFolder("GEMINI_CLI_HOME", "~", ".gemini"),
    user_file=SettingsFile("settings.json", comments=True),
    hook_arguments="guard hook --agent gemini",
    timeout=30_000,
    needs="trust the folder, and start in the repository's root; in a subfolder the hook is ignored",
)
