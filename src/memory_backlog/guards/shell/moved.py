"""Where the lines that a shell call writes come from. Text that only moves within the project is not new."""

from __future__ import annotations

import os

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
        self._sources: dict[str, _Sources] = {}  # by the root of their checkout

    def added(self, path: str, old: str | None, new: str) -> Iterator[tuple[int, str]]:
        """The lines that `new` adds to `old`, or else to the file on the disk. A move adds none."""
        moved = self._sources_for(path).deleted_lines
        for number, line in added_lines(self._disk.text(path) or "" if old is None else old, new):
            if line != UNKNOWN and line not in moved:
                yield number, line

    def origins(self, path: str, line: str) -> Iterator[str]:
        """The project's other files from which the call may have taken this line of a file."""
        return (one for one in self._sources_for(path).files.get(line, ()) if one != path)

    def _sources_for(self, path: str) -> _Sources:
        """Of the files that were read, those that are in the same checkout as this one, and not ignored."""
        if (root := self._root_of(path)) not in self._sources:
            sources = self._sources[root] = _Sources()
            near = [origin for origin in self.read if root and self._root_of(origin) == root]
            for origin in set(near).difference(self._disk.ignored(near)):
                lines = {line for _, line in added_lines("", self.read[origin])}
                sources.deleted_lines |= lines if origin in self.deleted else set()
                for line in lines:
                    sources.files.setdefault(line, []).append(origin)
        return self._sources[root]

    def _root_of(self, path: str) -> str:
        checkout = self._disk.checkout(os.path.dirname(path))
        return checkout.root if checkout else ""


class _Sources:
    def __init__(self) -> None:
        self.files: dict[str, list[str]] = {}
        """For each line, the files that hold it."""
        self.deleted_lines: set[str] = set()
        """The lines of the files that the call deletes."""
