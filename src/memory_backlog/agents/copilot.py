"""GitHub Copilot CLI. It runs the hooks in Claude Code's settings files, so the two must register the same events."""

from memory_backlog.agents import results, tools
from memory_backlog.agents.agent import Agent, SettingsFile, UserFolder, permission_decision
from memory_backlog.agents.claude import CLAUDE, LOCAL_FILE

COPILOT = Agent(
    title="Copilot CLI",
    events=CLAUDE.events,
    tools={"Bash": tools.shell, "Edit": tools.edit, "Write": tools.write},
    answer=permission_decision,
    approval="prompt",
    result=results.of_copilot,
    waits_longer="give the call a longer `initial_wait`, such as 600, in the `sync` mode",
    start_variable="CLAUDE_PROJECT_DIR",
    project_files=(
        SettingsFile(CLAUDE.team_file),
        SettingsFile(LOCAL_FILE.name),
        SettingsFile(".github/copilot/settings.json"),
        SettingsFile(".github/copilot/settings.local.json"),
    ),
    user_folder=UserFolder("COPILOT_HOME", "~/.copilot"),
    user_file=SettingsFile("settings.json", comments=True, bom=True),
    hook_arguments="guard hook",
    timeout=30,
    needs="trust the repository's folder; until you do, the hook is skipped",
)
