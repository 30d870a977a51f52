"""What we need to know about a coding agent to run guards in it. Each agent's module has one subclass."""

from __future__ import annotations

from abc import ABC, abstractmethod

TYPE_CHECKING = False  # importing `typing` would cost the hook half a Python start
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import ClassVar

    from memory_backlog.agents.session import Session
    from memory_backlog.agents.tools import Tool

    Json = dict[str, object]
    Decision = tuple[str, str]
    """`deny` or `ask`, and a sentence that tells the model what to do next."""


class Agent(ABC):
    title: str
    settings_file: str
    """The committed file that its hooks go in, from the repository's root."""
    event: str
    """Its name for the moment before a tool runs."""
    matcher: str
    """The tools that the hook is registered for."""
    timeout: int
    """How long it waits for the hook, in its own unit."""
    hook_arguments: str
    """What follows the program's name in its settings file."""
    start_variable: str | None
    """The environment variable that names the folder in which the session started."""
    needs: str
    """What the user must still do before the committed hook runs."""
    tools: ClassVar[Mapping[str, Tool]]
    """For each tool's name in an event, the reader of its input. `doctor` calls the first, which is the shell."""

    @abstractmethod
    def answer(self, decision: str, reason: str) -> Json:
        """A decision (`deny` or `ask`) and its reason, in the form that the agent obeys."""

    @abstractmethod
    def ask(self, session: Session) -> Decision | None:
        """What an `ask` guard comes to in this agent. None lets the call go on."""
