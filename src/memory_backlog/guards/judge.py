"""Holds what a call or a commit does against the guards. The hook, `check`, replay and examples all come here."""

from __future__ import annotations

from memory_backlog.guards.disk import Disk, NoDisk
from memory_backlog.guards.guard import Guard, guard_name
from memory_backlog.guards.kinds.matcher import PATTERN_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Iterator, Sequence
    from typing import Protocol

    from memory_backlog.guards.activity import Activity, FileWrite
    from memory_backlog.guards.kinds.matcher import Breach, Reading
    from memory_backlog.guards.steps import Steps

    class Exempting(Protocol):
        def covers(self, path: str) -> bool: ...
        def lines(self, path: str, text: str) -> range: ...


_MOST_TIMEOUTS = 3


class Judge:
    """Judges for the checkout at `root`, a real path, or "" where there is none.

    `places` says who asks: the hook, a commit or a pull request. For examples it is None, and then `where` and
    `if_exists` are ignored. `disk` tells what git ignores, and `steps` what earlier calls did.
    """

    def __init__(
        self,
        guards: Iterable[Guard],
        root: str,
        exemptions: Exempting | None = None,
        places: Collection[str] | None = None,
        disk: Disk | None = None,
        steps: Steps | None = None,
    ) -> None:
        self.guards = [guard for guard in guards if places is None or (guard.is_for(places) and guard.applies_in(root))]
        self.matchers = [matcher for guard in self.guards for matcher in guard.matchers]
        self.root = root
        self.exemptions = exemptions
        self.disk = disk or NoDisk()
        self.steps = steps
        self.timeouts: list[Breach] = []
        """Each place where a pattern took over a second, so that we do not know whether it matches."""

    def breaches(self, activity: Activity) -> list[Breach]:
        """Every match, in the order of the guards. What several matchers of one guard hold for is listed once."""
        return list(self.each_breach(activity))

    def each_breach(self, activity: Activity) -> Iterator[Breach]:
        seen = set()
        has = {"commands": activity.commands or activity.is_finish, "messages": activity.messages}
        for matcher in self.matchers:
            if not has.get(matcher.reads, activity.writes) or self._has_given_up(matcher.guard):
                continue
            try:
                for breach in matcher.breaches(activity, self):
                    if (key := (breach.guard, breach.text, breach.path, breach.line)) not in seen:
                        seen.add(key)
                        yield breach
            except TimeoutError:
                continue

    def reads_of(self, path: str, on: str) -> set[Reading]:
        """What the matchers need of this file: its path, the lines that it gains, or nothing."""
        return {matcher.reads for matcher in self.matchers if matcher.covers(path, on)}

    def likely_lines(self, writes: Sequence[FileWrite]) -> set[str]:
        """Of the lines that these files gain, no others can match. It is quicker than judging each file."""
        return {line for one in self.matchers if not self._has_given_up(one.guard) for line in one.likely_lines(writes)}

    def is_exempt(self, path: str) -> bool:
        """A guard may quote what it forbids, and none may lock itself in."""
        return bool(guard_name(path) or (self.exemptions and self.exemptions.covers(path)))

    def timed_out(self, place: Breach) -> None:
        """A guard that does so again and again is passed over from then on."""
        self.timeouts.append(place)
        if self._has_given_up(place.guard):
            raise TimeoutError

    @property
    def seconds_in_timeouts(self) -> float:
        return len(self.timeouts) * PATTERN_SECONDS

    def _has_given_up(self, guard: Guard) -> bool:
        return bool(self.timeouts) and sum(timeout.guard is guard for timeout in self.timeouts) >= _MOST_TIMEOUTS
