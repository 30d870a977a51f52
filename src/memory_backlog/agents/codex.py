"""Guards in Codex. It takes answers in the form of Claude Code, but runs a call that is answered with `ask`."""

from __future__ import annotations

from memory_backlog.agents import tools as readers
from memory_backlog.agents.claude.agent import ClaudeCode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import ClassVar

    from memory_backlog.agents.agent import Decision
    from memory_backlog.agents.session import Session

_ASK = "Ask the user, and end your turn. If they agree, make exactly this call again: it will then pass once."


class Codex(ClaudeCode):
    title = "Codex"
    settings_file = ".codex/hooks.json"
    matcher = "Bash|Edit|Write"  # `Edit|Write` is how Codex's settings spell apply_patch
    hook_arguments = "guard hook --agent codex"
    start_variable = None
    needs = "trust the folder, then trust the hook; until you do, the hook is skipped"
    tools: ClassVar[Mapping[str, readers.Tool]] = {"Bash": readers.shell, "apply_patch": readers.patch}

    def ask(self, session: Session) -> Decision | None:
        """Only a new prompt starts a turn, so if a stopped call comes back in a later turn, the user has answered."""
        if not (turns := session.attempts("turn_id")):
            return "deny", "This needs the user's approval, which cannot be recorded here. Ask the user to run it."
        stopped_in, passes = None, False
        for turn in turns:
            passes = stopped_in not in (None, turn)
            stopped_in = None if passes else turn
        return None if passes else ("deny", _ASK)
