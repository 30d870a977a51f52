"""Whose guards a call is held to: those of each checkout that it acts in, the session's, and the user's own."""

from __future__ import annotations

import os

from memory_backlog.guards.activity import Activity
from memory_backlog.guards.loading import GuardFolder, load_guards, load_personal_guards
from memory_backlog.hook.time_limit import Stopwatch
from memory_backlog.user_folders import state_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from memory_backlog.git.folders import Checkout
    from memory_backlog.guards.disk import Disk
    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge
    from memory_backlog.hook.call import Call


class Applying:
    """The guards that apply to a call, each loaded once."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self.overhead = Stopwatch()
        """Of the work that grows with a checkout and not with the call: parsing its guards, and listing its files."""
        self.personal = load_personal_guards(self._cache(state_folder()))
        self.folders: dict[str, GuardFolder] = {}
        """By the root of their checkout."""
        self.visited: dict[Guard, Checkout] = {}
        """The guards of other repositories than the session's."""

    def judges(self, activity: Activity, also_in: Iterable[str] = ()) -> Iterator[tuple[Judge, Activity]]:
        """Each part of the call, with a judge for it. The checkouts of the folders `also_in` get an empty part."""
        call, home = self._call, self._call.checkout

        def root_of(folder: str | None) -> str:
            checkout = call.disk.checkout(folder) if folder else home
            return checkout.root if checkout else ""

        parts = {root_of(folder): Activity() for folder in also_in} | activity.by_checkout(root_of)
        for root, part in parts.items():
            part.is_finish = activity.is_finish
            checkout = call.disk.checkout(root) if root else None
            own = self._load(checkout)
            if not (own.guards or self.personal.guards or self._load(home).guards):
                continue
            if checkout and call.is_at_home_in(checkout):
                # In a worktree, its guard replaces the session's of that name.
                names = {*own.broken, *(guard.name for guard in own.guards)}
                sessions = [guard for guard in self._load(home).guards if guard.name not in names]
                yield self._judge([*own.guards, *sessions, *self.personal.guards], checkout), part
                continue
            yield self._judge(own.guards, checkout), part
            part = without_throwaway_work(part, checkout, call.disk)
            yield self._judge(self.personal.guards, checkout), part
            sessions = [guard for guard in self._load(home).guards if not root or guard.applies_in(root)]
            yield self._judge(sessions, home, has_steps=False), part

    def _load(self, checkout: Checkout | None) -> GuardFolder:
        if not checkout:
            return GuardFolder()
        if checkout.root not in self.folders:
            is_home = self._call.is_at_home_in(checkout)
            state = os.path.join(checkout.git_dir, "memory-backlog") if is_home else self._call.state_of(checkout)
            with self.overhead:
                folder = self.folders[checkout.root] = load_guards(checkout.root, self._cache(state))
            self.visited |= {} if is_home else dict.fromkeys(folder.guards, checkout)
        return self.folders[checkout.root]

    def _cache(self, state: str) -> str | None:
        return None if self._call.is_trial else os.path.join(state, "guards.cache")

    def _judge(self, guards: list[Guard], checkout: Checkout | None, has_steps: bool = True) -> Judge:
        from memory_backlog.check.exemptions import Exemptions
        from memory_backlog.guards.judge import Judge
        from memory_backlog.guards.kinds.matcher import HOOK

        root = checkout.root if checkout else ""
        judge = Judge(guards, root, Exemptions(root), [HOOK], self._call.disk)
        judge.matchers.sort(key=lambda matcher: matcher.reads == "lines")  # last, since they could use up the time
        if checkout and has_steps and any(matcher.kind == "step" for matcher in judge.matchers):
            from memory_backlog.hook.steps import RecordedSteps

            judge.steps = RecordedSteps(self._call, checkout, self.overhead)
        return judge


def without_throwaway_work(part: Activity, checkout: Checkout | None, disk: Disk) -> Activity:
    """What is staged and committed in another repository with no remote is an experiment, and goes nowhere."""
    if not checkout or not any(command.makes_history for command in part.commands):
        return part
    if "[remote " in (disk.text(os.path.join(checkout.common_dir, "config")) or "[remote "):
        return part
    return without_history(part)


def without_history(part: Activity) -> Activity:
    return Activity([command for command in part.commands if not command.makes_history], part.writes)
