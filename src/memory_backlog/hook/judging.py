"""What the guards make of a call, before the session's history is taken into account."""

from __future__ import annotations

import os
import time

from memory_backlog.ask_git import git_names
from memory_backlog.guards.activity import Activity
from memory_backlog.guards.guard import GUARD_DIR, guard_name
from memory_backlog.guards.shell.syntax import UNKNOWN
from memory_backlog.hook.applying import Applying
from memory_backlog.hook.time_limit import finishes_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Breach
    from memory_backlog.hook.call import Call

SECONDS = 2
"""Of processor time for one call: at most half for reading it, and the rest for all the guards together."""

_MOST_EXTRA_SECONDS = 6


class Judgement:
    """Of the call's own tool, unless another `activity` is given. `also_in` is as for `Applying.judges`."""

    def __init__(self, call: Call, activity: Activity | None = None, also_in: Iterable[str] = ()) -> None:
        self.call = call
        self.applying = Applying(call)
        self.parts: list[tuple[Judge, Activity]] = []
        self.breaches: list[Breach] = []
        self.guards_touched: list[str] = []
        """A sentence for each guard that the call changes or deletes, and that only the user should."""
        self._start = time.process_time()
        whole = activity or _read(call)
        is_judged = finishes_by(self._deadline, lambda: self._judge(whole, also_in))
        call.notices += [f"passed over a guard. {problem}" for problem in self._problems()]
        self.is_partial = (whole.is_cut_short or not is_judged) and (bool(self.parts) or call.may_meet_guards())

    @property
    def has_news(self) -> bool:
        return bool(self.breaches or self.guards_touched or self.call.notices or self.is_partial)

    def path_of(self, guard: Guard) -> str:
        visited = self.applying.visited.get(guard)
        return os.path.join(visited.root, guard.path) if visited else guard.path

    def _judge(self, activity: Activity, also_in: Iterable[str]) -> None:
        """Each result is kept as it is found, since the time may end at any point."""
        self.parts += ((judge, part) for judge, part in self.applying.judges(activity, also_in) if judge.guards)
        self.guards_touched += *self._committed_guards_in(activity), *self._personal_guards_in(activity)
        for judge, part in self.parts:
            self.breaches += judge.each_breach(part)

    def _deadline(self) -> float:
        """Neither a large checkout nor a pattern that ran out of time may switch off the guards for every call."""
        slow_patterns = sum(judge.seconds_in_timeouts for judge, _ in self.parts)
        return self._start + SECONDS + min(self.applying.overhead.seconds + slow_patterns, _MOST_EXTRA_SECONDS)

    def _problems(self) -> Iterator[str]:
        home = self.call.checkout.root if self.call.checkout else None
        for root, folder in self.applying.folders.items():
            yield from (problem if root == home else os.path.join(root, problem) for problem in folder.problems)
        yield from self.applying.personal.problems
        for guard in {timeout.guard: None for judge, _ in self.parts for timeout in judge.timeouts}:
            yield f"{self.path_of(guard)}: a pattern took over a second (simplify it)"

    def _committed_guards_in(self, activity: Activity) -> Iterator[str]:
        changed = [
            write for write in activity.writes if write.on in ("change", "delete") and write.path[-5:] == ".toml"
        ]
        for root in self.applying.folders:
            if touched := {path for write in changed if (path := write.path_from(root)) and guard_name(path)}:
                committed = git_names(root, "ls-tree", "-r", "-z", "--name-only", "HEAD", GUARD_DIR) or ()
                yield from (f"{path}, a guard that is committed" for path in sorted(touched.intersection(committed)))

    def _personal_guards_in(self, activity: Activity) -> Iterator[str]:
        """Their folder is often a link into the user's dotfiles, so a guard has up to three paths."""
        changed = [write.path for write in activity.writes if write.on in ("change", "delete")]
        reached = tuple(os.path.join(path.removesuffix(UNKNOWN), "") for path in changed)
        disk = self.call.disk
        for guard in self.applying.personal.guards if changed else ():
            paths = guard.path, disk.real_parent(guard.path), disk.real(guard.path)
            if any(os.path.join(path, "").startswith(reached) for path in paths):
                from memory_backlog.guards.examples import faults

                yield from () if faults(guard) else [f"{guard.path}, a personal guard"]


def _read(call: Call) -> Activity:
    read, deadline = [Activity()], time.process_time() + SECONDS / 2
    is_read = finishes_by(lambda: deadline, lambda: read.append(call.activity()))
    read[-1].is_cut_short |= not is_read
    return read[-1]
