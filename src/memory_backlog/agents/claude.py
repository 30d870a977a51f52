"""Claude Code."""

from memory_backlog.agents import tools
from memory_backlog.agents.agent import Agent, Event, SettingsFile, UserFolder, permission_decision

LOCAL_FILE = SettingsFile(".claude/settings.local.json", bom=True)

CLAUDE = Agent(
    title="Claude Code",
    events={"PreToolUse": Event("before a tool", "Bash|Edit|Write|MultiEdit|NotebookEdit")},
    tools={
        "Bash": tools.shell,
        "Edit": tools.edit,
        "Write": tools.write,
        "MultiEdit": tools.multi_edit,
        "NotebookEdit": tools.notebook_edit,
    },
    answer=permission_decision,
    approval="prompt",
    start_variable="CLAUDE_PROJECT_DIR",
    project_files=(SettingsFile(".claude/settings.json", bom=True, root_only=True), LOCAL_FILE),
    user_folder=UserFolder("CLAUDE_CONFIG_DIR", "~/.claude"),
    user_file=SettingsFile("settings.json", bom=True),
    hook_arguments="guard hook",
    timeout=30,
    needs="a teammate who has not run `memory-backlog init` must start in the repository's root",
)
