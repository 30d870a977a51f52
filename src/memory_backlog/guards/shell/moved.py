"""Where the lines that a shell call writes come from. Text that only moves within the project is not new."""

from __future__ import annotations

from memory_backlog.guards.activity import added_lines
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from memory_backlog.guards.disk import Disk


class MovedText:
    """Nothing is worked out until a guard asks, which is after the whole call has been read."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self.read: dict[str, str] = {}
        """The text of each file that the call takes from the disk, as `cat`, `cp` and `mv` do."""
        self.deleted: set[str] = set()
        self._origins: dict[str, list[str]] | None = None

    def added(self, path: str, old: str | None, new: str) -> Iterator[tuple[int, str]]:
        """The lines that `new` adds to `old`, or else to the file on the disk. A move adds none."""
        for number, line in added_lines(self._disk.text(path) or "" if old is None else old, new):
            if line != UNKNOWN and self.deleted.isdisjoint(self.origins(path, line)):
                yield number, line

    def origins(self, path: str, line: str) -> list[str]:
        """The project's other files from which the call may have taken this line of a file."""
        if self._origins is None:
            self._origins, ignored = {}, self._disk.ignored(self.read)
            for origin, text in self.read.items():
                for one in {one for _, one in added_lines("", text)} if origin not in ignored else ():
                    self._origins.setdefault(one, []).append(origin)
        return [one for one in self._origins.get(line, ()) if one != path and self._disk.is_same_checkout(one, path)]
