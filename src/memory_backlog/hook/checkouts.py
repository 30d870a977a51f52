"""Which checkout's guards a call is held to. It is found by reading the disk, since the hook cannot afford git."""

import os

from memory_backlog.git.folders import Checkout
from memory_backlog.guards.disk import Disk
from memory_backlog.guards.guard import GUARD_DIR


class Worktrees:
    """The checkout that a session runs in, and the other worktrees of its repository."""

    def __init__(self, checkout: Checkout, disk: Disk) -> None:
        self._disk = disk
        self._common_dir = checkout.common_dir
        self.root = checkout.root
        self.private_dir = checkout.private_dir
        self.git_dirs = {checkout.root: checkout.git_dir}
        """The git folder of each root that `root_of` has given."""

    def may_have_guards(self) -> bool:
        guards, others = os.path.join(self.root, GUARD_DIR), os.path.join(self._common_dir, "worktrees")
        return os.path.lexists(guards) or os.path.isdir(others)

    def holding(self, folder: str) -> str | None:
        """The root of this repository's worktree that `folder` is in, if there is one."""
        found = self._disk.checkout(self._disk.real(folder))
        if not found or found.common_dir != self._common_dir:
            return None
        self.git_dirs[found.root] = found.git_dir
        return found.root

    def root_of(self, folder: str | None) -> str:
        """Any other folder, or an unknown one, is held to the session's checkout."""
        return (folder and self.holding(folder)) or self.root


def session_worktrees(cwd: str, start: str | None, disk: Disk) -> Worktrees | None:
    """`start` is where the session began, if the agent tells us. `cwd` follows each `cd`, even out of the project."""
    for folder in filter(None, [start, cwd]):
        if found := disk.checkout(disk.real(os.path.abspath(folder))):
            return Worktrees(found, disk)
    return None
