"""Which lines a shell call adds to a file. Text that it takes from another file of the project is only moving."""

from __future__ import annotations

from memory_backlog.guards.activity import added_lines
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from memory_backlog.guards.disk import Disk


class MovedText:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._read: dict[str, str] = {}
        self._origins: dict[str, list[str]] | None = None

    def note(self, path: str, text: str) -> None:
        """The call reads this file from the disk, as `cat`, `cp` and `mv` do."""
        self._read[path] = text

    def added(self, path: str, old: str | None, new: str) -> Iterator[tuple[int, str]]:
        """The lines that `new` adds to `old`, or else to the file on the disk. They are worked out on demand."""
        for number, line in added_lines(self._disk.text(path) or "" if old is None else old, new):
            if line != UNKNOWN and not any(self._moves(origin, path) for origin in self._origins_of(line)):
                yield number, line

    def _moves(self, origin: str, path: str) -> bool:
        return origin != path and self._disk.is_same_checkout(origin, path)

    def _origins_of(self, line: str) -> list[str]:
        if self._origins is None:
            self._origins, ignored = {}, self._disk.ignored(self._read)
            for path, text in self._read.items():
                for one in {one for _, one in added_lines("", text)} if path not in ignored else ():
                    self._origins.setdefault(one, []).append(path)
        return self._origins.get(line, [])
