"""The agents that guards run in. To add one, write its module and give it a row here."""

from memory_backlog.agents.agent import Agent
from memory_backlog.agents.claude.agent import ClaudeCode
from memory_backlog.agents.codex import Codex
from memory_backlog.agents.copilot import CopilotCli
from memory_backlog.agents.gemini import GeminiCli

AGENTS: dict[str, Agent] = {
    "claude": ClaudeCode(),
    "copilot": CopilotCli(),
    "codex": Codex(),
    "gemini": GeminiCli(),
}
