"""Claude Code."""

from memory_backlog.agents import results, tools
from memory_backlog.agents.agent import Agent, Event, SettingsFile, UserFolder, permission_decision

LOCAL_FILE = SettingsFile(".claude/settings.local.json", bom=True)

CLAUDE = Agent(
    title="Claude Code",
    events={
        "PreToolUse": Event("before a tool", "Bash|Edit|Write|MultiEdit|NotebookEdit"),
        "PostToolUse": Event("after a command", "Bash"),
        "PostToolUseFailure": Event("after a command", "Bash"),
        "Stop": Event("the end of a turn"),
    },
    tools={
        "Bash": tools.shell,
        "Edit": tools.edit,
        "Write": tools.write,
        "MultiEdit": tools.multi_edit,
        "NotebookEdit": tools.notebook_edit,
    },
    answer=permission_decision,
    approval="prompt",
    result=results.of_claude,
    waits_longer="give the call a longer `timeout`, such as 600000, and no `run_in_background`",
    start_variable="CLAUDE_PROJECT_DIR",
    project_files=(SettingsFile(".claude/settings.json", bom=True, root_only=True), LOCAL_FILE),
    user_folder=UserFolder("CLAUDE_CONFIG_DIR", "~/.claude"),
    user_file=SettingsFile("settings.json", bom=True),
    hook_arguments="guard hook",
    timeout=30,
    needs="a teammate who has not run `memory-backlog init` must start in the repository's root",
)
