"""Holds what a call or a commit does against the guards."""

from __future__ import annotations

from memory_backlog.guards.guard import Guard, guard_name
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from memory_backlog.guards.activity import Activity, FileWrite
    from memory_backlog.guards.matchers import FileMatcher
    from memory_backlog.guards.shell.command import ShellCommand

_ALLOW = "memory-backlog: allow "
_LOCAL_ISSUES = ".memory-backlog/issues"


class Breach:
    """One match. `text` is the command, the added line, the path or the message's line, and is not redacted."""

    def __init__(self, guard: Guard, text: str, path: str | None = None, line: int | None = None) -> None:
        self.guard = guard
        self.text = text.replace(UNKNOWN, "$...")
        self.path = path
        self.line = line


class Judge:
    """Judges for the checkout at `root`, a real path. `mirror_dir` is called only if a Markdown file matches."""

    def __init__(self, guards: Iterable[Guard], root: str, mirror_dir: Callable[[], str]) -> None:
        self.guards = list(guards)
        self.too_slow: list[str] = []
        """The guards whose pattern took over a second. They are passed over from then on."""
        self._root = root
        self._mirror_dir = mirror_dir

    def breaches(self, activity: Activity) -> list[Breach]:
        """Every match, in the order of the guards. What several matchers of one guard hold for is listed once."""
        by_program: dict[str, list[ShellCommand]] = {}
        for command in activity.commands:
            by_program.setdefault(command.program, []).append(command)
        writes = [(path, write) for write in activity.writes if (path := write.path_from(self._root))]
        messages = [message.text for message in activity.messages]
        breaches = []
        for guard in self.guards:
            if guard.name not in self.too_slow:
                try:
                    breaches += self._breaches_of(guard, by_program, writes, messages)
                except TimeoutError:
                    self.too_slow.append(guard.name)
        return breaches

    def _breaches_of(
        self,
        guard: Guard,
        by_program: dict[str, list[ShellCommand]],
        writes: list[tuple[str, FileWrite]],
        messages: list[str],
    ) -> list[Breach]:
        found: dict[object, Breach] = {}
        for command_matcher in guard.commands:
            for command in command_matcher.select(by_program):
                found[command] = Breach(guard, str(command))
        for file_matcher in guard.files:
            for path, write in writes:
                for breach in self._file_breaches(guard, file_matcher, path, write):
                    found[path, breach.line, breach.text] = breach
        for commit_matcher in guard.commits:
            for message in messages:
                if message and (line := commit_matcher.line(message)) is not None:
                    found.setdefault(message, Breach(guard, line))
        return list(found.values())

    def _file_breaches(self, guard: Guard, matcher: FileMatcher, path: str, write: FileWrite) -> Iterator[Breach]:
        if (matcher.adds and not write.added) or not matcher.covers(path, write.on):
            return
        lines = matcher.lines(write.added)
        if (matcher.adds and not lines) or self._is_exempt(path):
            return
        if not matcher.adds:
            yield Breach(guard, path, path)
        yield from (Breach(guard, line, path, number) for number, line in lines if not allows(line, guard.name))

    def _is_exempt(self, path: str) -> bool:
        """A guard, a mirror or its local issue may quote what it forbids, and no guard may lock itself in."""
        folder = path.rpartition("/")[0]
        return bool(guard_name(path)) or (path.endswith(".md") and folder in (_LOCAL_ISSUES, self._mirror_dir()))


def allows(text: str, name: str) -> bool:
    """Whether the text holds `memory-backlog: allow <name>`, and not just the start of a longer name."""
    for rest in text.split(_ALLOW + name)[1:]:
        following = rest[:4].lstrip("-_.")[:1]  # so `a.`, and the `a-->` of an HTML comment, still end the name `a`
        if not following.isalnum():
            return True
    return False
