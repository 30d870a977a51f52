"""One event of an agent: what it is about, the session that it belongs to, and where that keeps its state."""

from __future__ import annotations

import os

from memory_backlog.agents.tools import text_of
from memory_backlog.guards.disk import Disk
from memory_backlog.guards.guard import GUARD_DIR
from memory_backlog.user_folders import personal_guards_folder, stand_in_for, state_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.agents.agent import Agent, Json
    from memory_backlog.git.folders import Checkout
    from memory_backlog.guards.activity import Activity
    from memory_backlog.hook.session import Session


class Call:
    """With `is_trial`, as for `guard try`, nothing is written."""

    def __init__(self, agent: Agent, event: Json, is_trial: bool = False) -> None:
        self.agent = agent
        self.event = event
        self.is_trial = is_trial
        self.disk = Disk()
        self.cwd = self.disk.real(os.path.abspath(text_of(event, "cwd")))
        """It follows each `cd`, even out of the project."""
        self.start = self.disk.real(os.path.abspath((not is_trial and agent.start_folder()) or self.cwd))
        self.checkout = self.disk.checkout(self.start)
        """The one that the session started in."""
        self.is_subagents = bool(event.get("agent_id"))
        given = event.get("tool_input")
        self.pairing = event.get("tool_use_id") or (text_of(given, "command"), text_of(given, "dir_path"))
        """What the events before and after one command have in common."""
        self.notices: list[str] = []
        """What the user should be told, once a session."""
        self._session: Session | None = None

    @property
    def session(self) -> Session:
        if not self._session:
            from memory_backlog.hook.session import Session

            self._session = Session(self.state_of(self.checkout), self.event)
        return self._session

    def activity(self) -> Activity:
        return self.agent.tools[text_of(self.event, "tool_name")](self.event.get("tool_input"), self.cwd, self.disk)

    def is_at_home_in(self, checkout: Checkout) -> bool:
        """Whether this is a worktree of the session's own repository."""
        return self.checkout is not None and checkout.common_dir == self.checkout.common_dir

    def state_of(self, checkout: Checkout | None) -> str:
        """The folder for what we remember of a repository. Nothing is written in the git folder of another's."""
        if not checkout:
            return state_folder()
        return checkout.private_dir if self.is_at_home_in(checkout) else stand_in_for(checkout.private_dir)

    def may_meet_guards(self) -> bool:
        """Where there are none, a hook that runs in every folder leaves nothing behind."""
        checkouts = filter(None, [self.checkout, self.disk.checkout(self.cwd)])
        return os.path.lexists(personal_guards_folder()) or any(
            os.path.lexists(os.path.join(one.root, GUARD_DIR)) or one.may_be_sparse for one in checkouts
        )
