"""Which worktree a past call acted in."""

from memory_backlog.git.folders import Checkout
from memory_backlog.guards.disk import Disk


class Worktrees:
    """The checkout that a session runs in, and the other worktrees of its repository."""

    def __init__(self, checkout: Checkout, disk: Disk) -> None:
        self._disk = disk
        self._common_dir = checkout.common_dir
        self.root = checkout.root

    def holding(self, folder: str) -> str | None:
        """The root of this repository's worktree that `folder` is in, if there is one."""
        found = self._disk.checkout(self._disk.real(folder))
        if not found or found.common_dir != self._common_dir:
            return None
        return found.root

    def root_of(self, folder: str | None) -> str:
        """Any other folder, or an unknown one, is held to the session's checkout."""
        return (folder and self.holding(folder)) or self.root
