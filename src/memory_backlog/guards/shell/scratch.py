"""The files as a call would leave them, step by step. The disk itself is only read."""

from __future__ import annotations

import os

from memory_backlog.guards.activity import FileWrite, added_lines
from memory_backlog.guards.disk import Disk
from memory_backlog.guards.globs import fits, is_glob
from memory_backlog.guards.shell.budget import Budget
from memory_backlog.guards.shell.moved import MovedText
from memory_backlog.guards.shell.syntax import UNKNOWN, UNKNOWN_LINES

_LONGEST_PATH = 4096
_LISTED_WITHOUT_ASKING_GIT = 200
_LISTED = 100_000
_COST_OF_OPENING = 2000
"""In characters."""


class Scratch:
    """Lays a call's writes over the disk, and lists them in `writes`. All paths are absolute."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self.writes: list[FileWrite] = []
        self._typed: set[str] = set()  # the paths that the call names, and not just by a folder or a glob
        self._texts: dict[str, str | None] = {}  # None for a deleted file
        self._made: dict[str, set[str]] = {}  # the names that the call puts in each folder
        self._characters = Budget(1 << 24)
        self._characters_from_disk = Budget(1 << 22)  # past these a file's text is unknown, as a large file's is
        self._typed_paths = Budget(50_000)
        self._listed_paths = Budget(_LISTED)
        self._moved = MovedText(disk)
        self._temporaries = 0

    @property
    def is_overdrawn(self) -> bool:
        """Whether paths, or text that the call holds, were left out."""
        return any(one.is_overdrawn for one in (self._characters, self._typed_paths, self._listed_paths))

    def resolve(self, folder: str | None, name: str) -> str | None:
        """The path that a name typed in a folder stands for, or None if that is unknown."""
        if name == "~" or name.startswith("~/"):
            name = os.path.expanduser(name)
        if not name or name[0] == UNKNOWN or "\0" in name or not (folder or os.path.isabs(name)):
            return None
        path = os.path.join(folder or "", name)
        if len(path) > _LONGEST_PATH or not self._typed_paths.spend(1 + path.count(os.sep) ** 2 // 100):
            return None
        self._typed.add(path := self.disk.real_parent(os.path.normpath(path)))
        return path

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
                for child in self._listing(parent)
                if fits(step, child) and (step.startswith(".") or not child.startswith("."))
            ]
        return found or [path]

    def is_file(self, path: str) -> bool:
        return self._texts[path] is not None if path in self._texts else self.disk.is_file(path)

    def is_folder(self, path: str) -> bool:
        return path in self._made or self.disk.is_folder(path)

    def may_exist(self, path: str) -> bool:
        """Whether a command that needs this file would find it. Where we cannot tell, it would."""
        return self.is_file(path) or UNKNOWN in path or not (self.disk.is_real or path in self._texts)

    def was_written(self, path: str) -> bool:
        return self._texts.get(path) is not None

    def files_in(self, path: str) -> list[str]:
        """The files that a path stands for: itself, or those of a folder at any depth, nearest first, but not git's.

        A large folder that git ignores, such as `node_modules`, is not listed. A file of unknown name stands for it.
        """
        if not self.is_folder(path) or self.disk.is_link(path):
            return [path]
        files: list[str] = []
        folders = [path]
        for parent in folders:
            if _LISTED - self._listed_paths.left > _LISTED_WITHOUT_ASKING_GIT and self._is_not_worth_listing(parent):
                files.append(os.path.join(parent, UNKNOWN))
                continue
            for name, is_folder in self._listing(parent).items():
                if name != ".git":
                    (folders if is_folder else files).append(os.path.join(parent, name))
        return files

    def text(self, path: str) -> str:
        if (path := self.disk.real(path)) in self._texts:
            return UNKNOWN_LINES if (text := self._texts[path]) is None else self.afford(text)
        text = self.disk.text(path) if self._characters_from_disk.left else None
        if text is None or not self._characters_from_disk.spend(len(text) + _COST_OF_OPENING):
            return UNKNOWN_LINES
        return text

    def read(self, path: str) -> str:
        """As `text`, for a command that passes the text on, so that it may only be moving."""
        text = self.text(path)
        if (path := self.disk.real(path)) not in self._texts:
            self._moved.read[path] = text
        return text

    def afford(self, text: str) -> str:
        """For each further use of a text. From the moment that the call has copied too much, the text is unknown."""
        return text if self._characters.spend(len(text)) else UNKNOWN_LINES

    def keep(self, text: str) -> str:
        """Puts the output of `<(command)` in a file of its own, and returns that file's path."""
        path = os.path.abspath(f"/dev/fd-{len(self._texts)}")
        self._texts[path] = text
        return path

    def temporary(self, is_folder: bool) -> str:
        """The path that `mktemp` might give."""
        self._temporaries += 1
        path = self.disk.real(os.path.abspath(f"/tmp/tmp.unnamed{self._temporaries}"))
        if is_folder:
            self.make_folder(path)
        return path

    def make_folder(self, path: str) -> None:
        self._made.setdefault(path, set())
        self._enter(path)

    def write(self, path: str, text: str, append: bool = False, follows_link: bool = True) -> None:
        is_named, path = path in self._typed, self.disk.real(path) if follows_link else path
        old = self.text(path) if append and self.is_file(path) else None
        new = (old or "") + text
        on = "change" if self.disk.is_file(path) else "create"
        added = self._moved.added(path, old, new)
        self.writes.append(FileWrite(path, on, added, new, is_named, lambda line: self._moved.origins(path, line)))
        self._texts[path] = new
        self._enter(path)

    def edit(self, path: str, inserted: str) -> None:
        """Records a change in place, of which we know only some text that it puts in.

        A file that is missing will have been made by an earlier command, such as a code generator.
        """
        is_named, path = path in self._typed, self.disk.real(path)
        if self.may_exist(path) or not is_glob(path):
            on = "change" if self.may_exist(path) and not self._is_new(path) else "create"
            self.writes.append(FileWrite(path, on, added_lines("", self.afford(inserted)), "", is_named))
            self._texts[path] = UNKNOWN_LINES

    def delete(self, path: str) -> None:
        if self.may_exist(path) and not self._is_new(path):
            self.writes.append(FileWrite(path, "delete", is_named=path in self._typed))
        self._texts[path] = None
        self._moved.deleted.add(path)

    def rewrite(self, path: str | None) -> None:
        """Records that git replaces a file, or all those below a folder, with we know not what."""
        if path:
            self.writes.append(FileWrite(os.path.join(path, UNKNOWN) if not self.is_file(path) else path, "rewrite"))

    def _is_not_worth_listing(self, folder: str) -> bool:
        return folder not in self._made and self.disk.is_outside_git(folder)

    def _is_new(self, path: str) -> bool:
        """A file that the call made counts as created, whatever the call does to it next."""
        return path in self._texts and not self.disk.is_file(path)

    def _enter(self, path: str) -> None:
        """Lists a new path in its folder, and that folder in its own."""
        folder, name = os.path.split(path)
        while name and name not in self._made.setdefault(folder, set()):
            self._made[folder].add(name)
            folder, name = os.path.split(folder)

    def _listing(self, folder: str) -> dict[str, bool]:
        """As `Disk.listing`, with the call's own changes."""
        if not self._listed_paths.spend(1):
            return {}
        prefix = os.path.join(folder, "")
        listing = self.disk.listing(folder) | {name: prefix + name in self._made for name in self._made.get(folder, ())}
        self._listed_paths.spend(len(listing))
        return {name: listing[name] for name in sorted(listing) if self._texts.get(prefix + name, "") is not None}
