"""The agents that guards run in. To add one, write its record and give it a row here."""

from memory_backlog.agents.claude import CLAUDE
from memory_backlog.agents.codex import CODEX
from memory_backlog.agents.copilot import COPILOT
from memory_backlog.agents.gemini import GEMINI

AGENTS = {"claude": CLAUDE, "copilot": COPILOT, "codex": CODEX, "gemini": GEMINI}
