"""Where each command of a call runs: in which folder, and on which branch."""

from __future__ import annotations

import os

from memory_backlog.guards.globs import is_glob
from memory_backlog.guards.shell.budget import Budget
from memory_backlog.guards.shell.scratch import Scratch
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_MOST_WORKTREES = 20


class Place:
    """A folder, or None if it is unknown, with the root of the checkout whose branch applies there."""

    def __init__(self, folder: str | None, root: str) -> None:
        self.folder = folder
        self.root = root


class Places:
    """Follows `cd` and the changes of branch. A branch belongs to its checkout, so it outlasts a subshell."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._disk = scratch.disk
        self._questions = Budget(20)  # each may start git
        self._switches: dict[str, list[str]] = {}  # by root: the branches that the call has checked out so far
        self._worktrees: list[str] = []  # the latest that the call has added
        self._repositories: set[str | None] = set()  # the folders of its `git init`s, or None for an unknown one

    def start(self, folder: str) -> Place:
        folder = self._disk.real(os.path.normpath(folder))
        return Place(folder, self._root_of(folder))

    def go(self, place: Place, name: str) -> Place:
        """The place that `cd name` leads to. A folder that is unknown or missing leaves the branch as it was."""
        found = [] if UNKNOWN in name else self._scratch.expand(place.folder, name)
        if len(found) != 1:
            return Place(None, place.root)
        folder = self._disk.real(found[0])
        for root in self._worktrees:
            if folder == root or folder.startswith(root + os.sep):
                return Place(folder, root)
        return Place(folder, self._root_of(folder) if self._scratch.is_folder(folder) else place.root)

    def with_git_dir(self, place: Place, name: str) -> Place:
        """The place of `git --git-dir name`. A bare repository, as people keep for dotfiles, is in no checkout."""
        folder, last = os.path.split(os.path.normpath(name))
        return Place(place.folder, self.go(place, folder or ".").root if last == ".git" else "")

    def branch(self, place: Place) -> Callable[[], str | None]:
        """The branch at this point of the call. The disk is asked only if a guard wants to know."""
        switches = self._switches.get(place.root)
        switched = switches[-1] if switches else None
        return lambda: self._disk.branch(place.root) if switched is None else None if switched == UNKNOWN else switched

    def switch(self, place: Place, branch: str) -> None:
        switches = self._switches.setdefault(place.root, [])
        if branch == "-" and len(switches) > 1:
            branch = switches[-2]
        elif branch == "-":
            branch = (self._disk.branch(place.root) if switches else None) or UNKNOWN
        switches.append(branch)

    def add_worktree(self, place: Place, name: str, branch: str) -> None:
        if folder := self._scratch.resolve(place.folder, name):
            self._switches[folder] = [branch]
            self._worktrees = [folder, *self._worktrees[:_MOST_WORKTREES]]

    def add_repository(self, place: Place, name: str) -> None:
        folder = self.go(place, name).folder
        if folder is None or self._root_of(folder) != folder:
            self._repositories.add(folder)

    def is_in_new_repository(self, place: Place) -> bool:
        folder = place.folder
        while folder and folder not in self._repositories and folder not in (place.root, os.path.dirname(folder)):
            folder = os.path.dirname(folder)
        return folder in self._repositories

    def is_path(self, place: Place, name: str) -> bool:
        """Whether `git checkout name` means files. A ref wins over a folder of the same name, as it does in git."""
        if name.endswith((".", "/")) or name.startswith((".", ":")) or is_glob(name):
            return True
        path = self._scratch.resolve(place.folder, name)
        if path is None or UNKNOWN in name or name == "-" or name in self._switches.get(place.root, ()):
            return False
        if not self._disk.is_real:  # `a.py` is a file, and `release-1.x` a branch
            stem, ending = os.path.splitext(name)
            return ending[1:].isalpha() and not stem[-1].isdigit()
        exists = self._scratch.is_file(path) or self._scratch.is_folder(path)
        return self._questions.spend(1) and self._disk.is_path_and_no_ref(place.root, name, path, exists)

    def _root_of(self, folder: str) -> str:
        checkout = self._disk.checkout(folder)
        return checkout.root if checkout else ""
