"""The checkout that a command works in."""

import os
from pathlib import Path
from typing import NamedTuple

from memory_backlog.errors import UsageError
from memory_backlog.git.folders import checkout_at


class Location(NamedTuple):
    root: Path
    git_dir: Path
    common_dir: Path
    """The git folder that all of a repository's worktrees share."""

    @property
    def main_root(self) -> Path:
        """The checkout that this one is a worktree of, or this one."""
        if self.git_dir == self.common_dir:
            return self.root
        return self.common_dir.parent if self.common_dir.name == ".git" else self.common_dir

    @property
    def private_dir(self) -> Path:
        """Where our files go that must never be committed."""
        return self.common_dir / "memory-backlog"


def find_checkout(start: Path) -> Location | None:
    found = checkout_at(os.path.realpath(start))
    return Location(Path(found.root), Path(found.git_dir), Path(found.common_dir)) if found else None


def locate(start: Path) -> Location:
    if not start.is_dir():
        raise UsageError(f"{start} is not a folder; name a checkout")
    if location := find_checkout(start):
        return location
    raise UsageError(f"{start.resolve()} is not in a git repository; run this in a checkout, or name one with -C")
