"""GitHub Copilot CLI. It runs the hooks in Claude Code's settings files, so the two must register the same events."""

from memory_backlog.agents import tools
from memory_backlog.agents.agent import Agent, permission_decision
from memory_backlog.agents.claude import CLAUDE

COPILOT = Agent(
    title="Copilot CLI",
    events=CLAUDE.events,
    tools={"Bash": tools.shell, "Edit": tools.edit, "Write": tools.write},
    answer=permission_decision,
    approval="prompt",
    start_variable="CLAUDE_PROJECT_DIR",
    team_file=CLAUDE.team_file,
    hook_arguments="guard hook",
    timeout=30,
    needs="trust the repository's folder; until you do, the hook is skipped",
)
