"""Holds what a call or a commit does against the guards. The hook, `check`, replay and examples all come here."""

from __future__ import annotations

from memory_backlog.guards.guard import Guard, guard_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Protocol

    from memory_backlog.guards.activity import Activity
    from memory_backlog.guards.kinds.matcher import Breach

    class Exempting(Protocol):
        def covers(self, path: str) -> bool: ...
        def lines(self, path: str, text: str) -> range: ...


class Judge:
    """Judges for the checkout at `root`, a real path."""

    def __init__(self, guards: Iterable[Guard], root: str, exemptions: Exempting | None = None) -> None:
        self.guards = list(guards)
        self.root = root
        self.exemptions = exemptions
        self.timeouts: list[Breach] = []
        """Each place where a pattern took over a second, so that we do not know whether it matches."""

    @property
    def too_slow(self) -> list[str]:
        return list(dict.fromkeys(timeout.guard.name for timeout in self.timeouts))

    def breaches(self, activity: Activity) -> list[Breach]:
        """Every match, in the order of the guards. What several matchers of one guard hold for is listed once."""
        found: dict[object, Breach] = {}
        for guard in self.guards:
            try:
                for matcher in guard.matchers if not self._has_given_up(guard) else ():
                    for breach in matcher.breaches(activity, self):
                        found.setdefault((guard, breach.text, breach.path, breach.line), breach)
            except TimeoutError:
                continue
        return list(found.values())

    def reads_lines(self, path: str, on: str) -> bool:
        """Whether the lines that this file gains could match, so that they are worth working out."""
        return any(matcher.reads_lines(path, on) for guard in self.guards for matcher in guard.matchers)

    def is_exempt(self, path: str) -> bool:
        """A guard may quote what it forbids, and none may lock itself in."""
        return bool(guard_name(path) or (self.exemptions and self.exemptions.covers(path)))

    def timed_out(self, place: Breach) -> None:
        """A guard that does so again and again is passed over from then on."""
        self.timeouts.append(place)
        if self._has_given_up(place.guard):
            raise TimeoutError

    def _has_given_up(self, guard: Guard) -> bool:
        return bool(self.timeouts) and sum(timeout.guard is guard for timeout in self.timeouts) >= 3
