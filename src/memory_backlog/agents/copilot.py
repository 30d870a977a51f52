"""Guards in GitHub Copilot CLI, which runs the hooks in Claude Code's settings files and obeys the same answers."""

from memory_backlog.agents.claude.agent import ClaudeCode


class CopilotCli(ClaudeCode):
    title = "Copilot CLI"
    needs = "trust the repository's folder; until you do, the hook is skipped"
