"""Holding one call against the guards of each worktree that it acts in."""

from __future__ import annotations

import os

from memory_backlog.ask_git import ask_git
from memory_backlog.check.exemptions import Exemptions
from memory_backlog.guards.guard import GUARD_DIR, guard_name, guard_path
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.loading import load_guards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.guards.activity import Activity
    from memory_backlog.guards.kinds.matcher import Breach
    from memory_backlog.hook.checkouts import Worktrees


class Judgement:
    """What the guards make of a call, before the session's history is taken into account."""

    def __init__(self, activity: Activity, worktrees: Worktrees) -> None:
        self.breaches: list[Breach] = []
        self.guards_touched: list[str] = []
        """The paths of the committed guards that the call changes or deletes."""
        self.passed_over: list[str] = []
        """A sentence for each guard that could not be applied."""
        for root, part in activity.by_checkout(worktrees.root_of).items():
            self._hear(part, root, cache=os.path.join(worktrees.git_dirs[root], "memory-backlog", "guards.cache"))

    def _hear(self, activity: Activity, root: str, cache: str) -> None:
        folder = load_guards(root, cache)
        judge = Judge(folder.guards, root, Exemptions(root))
        self.breaches += judge.breaches(activity)
        self.passed_over += [error.at(guard_path(name)) for name, error in folder.broken.items()]
        self.passed_over += [
            f"{guard_path(name)}: a pattern took over a second (simplify it)" for name in judge.too_slow
        ]
        changed = {write.path_from(root) or "" for write in activity.writes if write.on != "create"}
        if touched := set(filter(guard_name, changed)):
            self.guards_touched += sorted(touched & _committed_guards(root))


def _committed_guards(root: str) -> set[str]:
    return set(os.fsdecode(ask_git(root, "ls-tree", "-r", "-z", "--name-only", "HEAD", GUARD_DIR) or b"").split("\0"))
