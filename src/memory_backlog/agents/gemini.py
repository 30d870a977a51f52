"""Guards in Gemini CLI."""

from __future__ import annotations

from memory_backlog.agents import tools as readers
from memory_backlog.agents.agent import Agent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import ClassVar

    from memory_backlog.agents.agent import Decision, Json
    from memory_backlog.agents.session import Session


class GeminiCli(Agent):
    title = "Gemini CLI"
    settings_file = ".gemini/settings.json"
    event = "BeforeTool"
    matcher = "^(run_shell_command|write_file|replace)$"
    timeout = 30_000
    hook_arguments = "guard hook --agent gemini"
    start_variable = "CLAUDE_PROJECT_DIR"  # Gemini sets it too, for hooks that were written for Claude Code
    needs = "trust the folder, and start in the repository's root; in a subfolder the hook is ignored"
    tools: ClassVar[Mapping[str, readers.Tool]] = {
        "run_shell_command": readers.shell,
        "write_file": readers.write,
        "replace": readers.edit,
    }

    def answer(self, decision: str, reason: str) -> Json:
        return {"decision": decision, "reason": reason}

    def ask(self, session: Session) -> Decision | None:
        """With no terminal Gemini hangs on the answer `ask`, and its events do not tell one turn from the next."""
        return "deny", "This needs the user's approval, which cannot be given here. Ask the user to run it themselves."
