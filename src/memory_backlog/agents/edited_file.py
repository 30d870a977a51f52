"""A file as it would be after a tool's edits. Nothing is written: guards only need to know which lines are new."""

from __future__ import annotations

from memory_backlog.guards.activity import FileWrite, each_added_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.guards.disk import Disk

MAX_BYTES = 32 << 20


class EditedFile:
    def __init__(self, path: str, disk: Disk) -> None:
        self.path = disk.real(path)
        self.on = "change"
        self.before = self.after = _unix(disk.text(self.path, MAX_BYTES) or "")
        self._disk = disk

    def overwrite(self, text: str) -> None:
        self.move_to(self.path)
        self.after = _unix(text)

    def move_to(self, path: str) -> None:
        """The lines go along, so they are not new."""
        self.path = self._disk.real(path)
        self.on = "change" if self._disk.is_file(self.path) else "create"

    def replace(self, old: str, new: str, everywhere: bool = False) -> None:
        old, new = _unix(old), _unix(new)
        if old in self.after:
            self.after = self.after.replace(old, new, -1 if everywhere else 1)
        else:
            self._compare_apart(old, new)

    def replace_lines(self, old: str, new: str) -> None:
        """Both are whole lines, with their line ends. If there are no old ones, the new ones go last."""
        text = f"\n{_ended(self.after)}"
        if old and f"\n{old}" in text:
            self.after = text.replace(f"\n{old}", f"\n{new}", 1)[1:]
        else:
            self._compare_apart(old, new)

    def as_write(self) -> FileWrite:
        return FileWrite(self.path, self.on, each_added_line(self.before, self.after), self.after)

    def _compare_apart(self, old: str, new: str) -> None:
        """Agents also accept a near match, and a replay has no files. The two pieces still show which lines are new."""
        self.before = _ended(self.before) + old
        self.after = _ended(self.after) + new


def _ended(text: str) -> str:
    return f"{text}\n" if text and not text.endswith("\n") else text


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n")
