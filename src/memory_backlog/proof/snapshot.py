"""The repository's files as they are judged: those of the working tree, or those of the index."""

import os
from pathlib import Path
from typing import NamedTuple

from memory_backlog import links
from memory_backlog.errors import FileError


class Snapshot(NamedTuple):
    """The working tree at `root`. With the other two fields it stands for the index, without a copy of every file."""

    root: Path
    staged: Path | None = None
    """A folder with the index's version of each file that has been edited or deleted since it was staged."""
    untracked: frozenset[str] = frozenset()

    @property
    def roots(self) -> list[Path]:
        """Where files are looked for. A file under a later one takes the place of that under an earlier one."""
        return [self.root, self.staged] if self.staged else [self.root]

    def root_of(self, path: str) -> Path:
        return self.staged if self.staged and os.path.exists(self.staged / path) else self.root

    def real_path(self, path: str) -> str | None:
        """From the root, after any links. None if nothing is there, or it is outside the working tree or in `.git`."""
        try:
            real = links.follow(self.root, path)
        except FileError:
            return None
        if not links.is_inside(os.path.realpath(self.root), real):
            return None
        inside = Path(real).relative_to(self.root.resolve()).as_posix()
        return inside if inside not in self.untracked and os.path.exists(self.root_of(inside) / inside) else None

    def text(self, path: str) -> str:
        """Empty if there is no such file to read."""
        real = self.real_path(path)
        file = self.root_of(real) / real if real else None
        return (
            file.read_bytes().decode(errors="replace") if file and os.access(file, os.R_OK) and file.is_file() else ""
        )

    def names(self, folder: str) -> list[str]:
        """Of what is directly in this folder."""
        if not (real := self.real_path(folder)):
            return []
        names = {name for root in self.roots if os.path.isdir(root / real) for name in os.listdir(root / real)}
        return sorted(name for name in names if f"{real}/{name}" not in self.untracked)
