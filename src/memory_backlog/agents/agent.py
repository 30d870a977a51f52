"""What we need to know about a coding agent to run guards in it. Each agent's module has one such record."""

from __future__ import annotations

import os

TYPE_CHECKING = False  # importing `typing` would cost the hook half a Python start
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Literal

    from memory_backlog.agents.tools import Tool
    from memory_backlog.guards.steps import Result

    Json = dict[str, object]
    Moment = Literal["before a tool", "after a command", "the end of a turn"]
    Approval = Literal["prompt", "next turn", "none"]


class Event:
    """A moment at which the agent calls the hook, and the tools that it is for, as the settings spell them."""

    def __init__(self, moment: Moment, matcher: str | None = None) -> None:
        self.moment = moment
        self.matcher = matcher


class SettingsFile:
    """A JSON file from which the agent runs hooks. `name` starts at a checkout's root, or in the user's folder."""

    def __init__(self, name: str, *, comments: bool = False, bom: bool = False, root_only: bool = False) -> None:
        self.name = name
        self.allows_comments = comments
        self.allows_bom = bom
        self.is_root_only = root_only
        """A session that starts in a subfolder ignores it."""


class UserFolder:
    """Where the agent keeps one person's settings: `below` the folder that `variable` names, or else `default`."""

    def __init__(self, variable: str, default: str, below: str = "") -> None:
        self._variable, self._default, self._below = variable, default, below

    def path(self, name: str = "") -> str:
        folder = os.path.expanduser(os.environ.get(self._variable) or self._default)
        return os.path.abspath(os.path.join(folder, self._below, name))


class Agent:
    def __init__(
        self,
        *,
        title: str,
        events: Mapping[str, Event],
        tools: Mapping[str, Tool],
        answer: Callable[[str, str], Json],
        approval: Approval,
        result: Callable[[Json], Result],
        waits_longer: str,
        start_variable: str | None,
        project_files: tuple[SettingsFile, ...],
        user_folder: UserFolder,
        user_file: SettingsFile,
        hook_arguments: str,
        timeout: int,
        needs: str,
        global_needs: str | None = None,
    ) -> None:
        self.title = title
        self.events = events
        """By the agent's name for each. The first is the one before a tool."""
        self.tools = tools
        """For each tool's name in an event, the reader of its input. The first is the shell."""
        self.answer = answer
        """Puts a decision (`deny` or `ask`) and its reason in the form that the agent obeys."""
        self.approval = approval
        """How the user can approve a call: at the agent's own prompt, by starting the next turn, or not at all."""
        self.result = result
        """Reads how a command ended from the event after it."""
        self.waits_longer = waits_longer
        """What the model must do so that a slow command is not sent to the background."""
        self.start_variable = start_variable
        """The environment variable that names the folder in which the session started. With none, hooks start there."""
        self.project_files = project_files
        """The settings files that it reads in a checkout. The first is the team's."""
        self.user_folder = user_folder
        self.user_file = user_file
        """The settings file in `user_folder`, which holds in every folder."""
        self.team_file = project_files[0].name
        """The committed file that its hooks go in, from the repository's root."""
        self.hook_arguments = hook_arguments
        """What follows the program's name in a settings file."""
        self.timeout = timeout
        """How long it waits for the hook, in its own unit."""
        self.needs = needs
        """What the user must still do before the committed hook runs."""
        self.global_needs = global_needs
        """What the user must still do before the hook in their own settings runs, if anything."""

    def start_folder(self) -> str | None:
        return os.environ.get(self.start_variable) if self.start_variable else os.getcwd()


def permission_decision(decision: str, reason: str) -> Json:
    """The answer that Claude Code defined, and that Codex and Copilot obey too."""
    output = {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": output}
