"""Finding a checkout by reading the disk. The hook uses this, and cannot afford to start git."""

import os
from pathlib import Path
from typing import NamedTuple

from memory_backlog.errors import UsageError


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
    start = start.resolve()
    for root in (start, *start.parents):
        git_dir = root / ".git"
        if git_dir.is_file():  # a worktree or a submodule
            git_dir = _followed(git_dir, b"gitdir:")
        if (git_dir / "HEAD").is_file():
            common = git_dir / "commondir"
            return Location(root, git_dir, _followed(common) if common.is_file() else git_dir)
    return None


def locate(start: Path) -> Location:
    if not start.is_dir():
        raise UsageError(f"{start} is not a folder; name a checkout")
    if location := find_checkout(start):
        return location
    raise UsageError(f"{start.resolve()} is not in a git repository; run this in a checkout, or name one with -C")


def _followed(pointer: Path, prefix: bytes = b"") -> Path:
    return (pointer.parent / os.fsdecode(pointer.read_bytes().removeprefix(prefix).strip())).resolve()
