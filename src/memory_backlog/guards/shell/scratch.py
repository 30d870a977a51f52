"""The files as a call would leave them, step by step. The disk itself is only read."""

from __future__ import annotations

import os

from memory_backlog.guards.activity import FileWrite, added_lines
from memory_backlog.guards.disk import Disk
from memory_backlog.guards.globs import fits, is_glob
from memory_backlog.guards.shell.syntax import UNKNOWN, UNKNOWN_LINES

_LONGEST_PATH = 4096


class Budget:
    """A limit on one kind of work, so that a call like `cat a a > a; cat a a > a; ...` is still read quickly."""

    def __init__(self, amount: int) -> None:
        self.left = amount

    def spend(self, amount: int) -> bool:
        """Whether that much was left. If not, nothing is spent."""
        affordable = amount <= self.left
        self.left -= amount if affordable else 0
        return affordable


class Scratch:
    """Lays a call's writes over the disk, and lists them in `writes`. All paths are absolute."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self.writes: list[FileWrite] = []
        self.folders: set[str] = set()  # those that the call makes
        self._texts: dict[str, str | None] = {}  # None for a deleted file
        self._characters = Budget(1 << 24)
        self._paths = Budget(100_000)

    def resolve(self, folder: str | None, name: str) -> str | None:
        """The path that a name typed in a folder stands for, or None if that is unknown."""
        if name == "~" or name.startswith("~/"):
            name = os.path.expanduser(name)
        if not name or name[0] == UNKNOWN or "\0" in name or not (folder or os.path.isabs(name)):
            return None
        path = os.path.join(folder or "", name)
        if len(path) > _LONGEST_PATH or not self._paths.spend(1 + len(path) // 100):
            return None
        return self.disk.real_parent(os.path.normpath(path))

    def expand(self, folder: str | None, name: str) -> list[str]:
        """Like `resolve`, but a glob stands for the paths that it fits, if there are any."""
        path = self.resolve(folder, name)
        if path is None or not is_glob(name) or self.is_file(path) or self.is_folder(path):
            return [path] if path else []
        steps = []
        start = path
        while is_glob(start) and not self.is_folder(start):
            start, step = os.path.split(start)
            steps.append(step)
        found = [start]
        for step in reversed(steps):
            found = [
                os.path.join(parent, child)
                for parent in found
                for child in self._names_in(parent)
                if fits(step, child) and (step.startswith(".") or not child.startswith("."))
            ]
        return found or [path]

    def is_file(self, path: str) -> bool:
        return self._texts[path] is not None if path in self._texts else self.disk.is_file(path)

    def is_folder(self, path: str) -> bool:
        return path in self.folders or self.disk.is_folder(path)

    def may_exist(self, path: str) -> bool:
        """Whether a command that needs this file would find it. Where we cannot tell, it would."""
        return self.is_file(path) or UNKNOWN in path or not (self.disk.is_real or path in self._texts)

    def was_written(self, path: str) -> bool:
        return self._texts.get(path) is not None

    def files_in(self, folder: str) -> list[str]:
        """The files at any depth, but none of git's own. The nearest come first, in case the budget runs out."""
        files: list[str] = []
        folders = [folder]
        for parent in folders:
            for name in self._names_in(parent):
                path = os.path.join(parent, name)
                if name != ".git":
                    (folders if self.is_folder(path) and not self.disk.is_link(path) else files).append(path)
        return files

    def text(self, path: str) -> str:
        if not self._characters.left:
            return UNKNOWN_LINES
        path = self.disk.real(path)
        text = self._texts[path] if path in self._texts else self.disk.text(path)
        return UNKNOWN_LINES if text is None else self.afford(text)

    def afford(self, text: str) -> str:
        """The text, or an unknown one from the moment that the call has handled too much."""
        if self._characters.spend(len(text)):
            return text
        self._characters.left = 0
        return UNKNOWN_LINES

    def keep(self, text: str) -> str:
        """Puts the output of `<(command)` in a file of its own, and returns that file's path."""
        path = os.path.abspath(f"/dev/fd-{len(self._texts)}")
        self._texts[path] = text
        return path

    def write(self, path: str, text: str, append: bool = False) -> None:
        path, text = self.disk.real(path), self.afford(text)
        old = self.text(path) if self.is_file(path) else ""
        added = added_lines(path, "" if append else old, text)
        self._store(path, old + text if append else text, [line for line in added if line[1] != UNKNOWN])

    def edit(self, path: str, inserted: str) -> None:
        """Records a change in place, of which we know only some text that it puts in."""
        path = self.disk.real(path)
        if self.may_exist(path):
            on = "create" if self._is_new(path) else "change"
            self.writes.append(FileWrite(path, on, added_lines(path, "", self.afford(inserted))))
            self._texts[path] = UNKNOWN_LINES

    def move(self, source: str, target: str) -> None:
        if source != target:
            self._store(target, self.text(source), [])
            self.delete(source)

    def delete(self, path: str) -> None:
        if self.may_exist(path) and not self._is_new(path):
            self.writes.append(FileWrite(path, "delete"))
        self._texts[path] = None

    def _store(self, path: str, text: str, added: list[tuple[int, str]]) -> None:
        self.writes.append(FileWrite(path, "change" if self.disk.is_file(path) else "create", added))
        self._texts[path] = text

    def _is_new(self, path: str) -> bool:
        """A file that the call made counts as created, whatever the call does to it next."""
        return path in self._texts and not self.disk.is_file(path)

    def _names_in(self, folder: str) -> list[str]:
        if not self._paths.spend(1 + (len(self._texts) + len(self.folders)) // 100):
            return []
        prefix = os.path.join(folder, "")
        made = [path[len(prefix) :] for path in (*self._texts, *self.folders) if path.startswith(prefix)]
        names = sorted({*self.disk.names_in(folder), *(name for name in made if os.sep not in name)})
        names = [name for name in names if self._texts.get(prefix + name, "") is not None][: self._paths.left]
        self._paths.spend(len(names))
        return names
