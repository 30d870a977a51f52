"""The agents that guards run in. To add one, write its record and give it a row here."""

from memory_backlog.agents.agent import Agent
from memory_backlog.agents.claude import CLAUDE
from memory_backlog.agents.codex import CODEX
from memory_backlog.agents.copilot import COPILOT
from memory_backlog.agents.gemini import GEMINI

AGENTS = {"claude": CLAUDE, "copilot": COPILOT, "codex": CODEX, "gemini": GEMINI}


def sender_of(event: dict[str, object], named: Agent) -> Agent:
    """Copilot calls the hook with Claude Code's command line. Its events have a time where Claude's have ids."""
    return COPILOT if named is CLAUDE and "timestamp" in event and "permission_mode" not in event else named
