"""Guards in Claude Code."""

from __future__ import annotations

from memory_backlog.agents import tools as readers
from memory_backlog.agents.agent import Agent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import ClassVar

    from memory_backlog.agents.agent import Decision, Json
    from memory_backlog.agents.session import Session


class ClaudeCode(Agent):
    title = "Claude Code"
    settings_file = ".claude/settings.json"
    event = "PreToolUse"
    matcher = "Bash|Edit|Write|MultiEdit|NotebookEdit"
    timeout = 30
    hook_arguments = "guard hook"
    start_variable: str | None = "CLAUDE_PROJECT_DIR"
    needs = "a teammate who has not run `memory-backlog init` must start in the repository's root"
    tools: ClassVar[Mapping[str, readers.Tool]] = {
        "Bash": readers.shell,
        "Edit": readers.edit,
        "Write": readers.write,
        "MultiEdit": readers.multi_edit,
        "NotebookEdit": readers.notebook_edit,
    }

    def answer(self, decision: str, reason: str) -> Json:
        output = {"hookEventName": self.event, "permissionDecision": decision, "permissionDecisionReason": reason}
        return {"hookSpecificOutput": output}

    def ask(self, session: Session) -> Decision | None:
        return "ask", "This call needs the user's approval."
