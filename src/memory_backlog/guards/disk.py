"""The view of the disk that a shell command is judged with: the real one, or none."""

from __future__ import annotations

import os
import stat

from memory_backlog.ask_git import ask_git
from memory_backlog.git.folders import Checkout, checkout_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

MAX_TEXT_BYTES = 1 << 20
_HEAD_PREFIX = "ref: refs/heads/"


def read_regular(path: str, limit: int) -> bytes | None:
    """The bytes of a file, or None if it is over the limit, or no regular file: reading a pipe could wait for ever."""
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0))
    try:
        status = os.fstat(descriptor)
        return os.read(descriptor, status.st_size) if stat.S_ISREG(status.st_mode) and status.st_size <= limit else None
    finally:
        os.close(descriptor)


class Disk:
    """The real disk, which is only ever read. Paths are absolute, and no method raises."""

    is_real = True

    def __init__(self) -> None:
        self._real_folders: dict[str, str] = {}
        self._checkouts: dict[str, Checkout | None] = {}
        self._branches: dict[str, str | None] = {}
        self._ignored: dict[str, str] = {}
        self._ignored_folders: dict[str, tuple[str, ...]] = {}

    def is_file(self, path: str) -> bool:
        return os.path.isfile(path) or os.path.islink(path)

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def is_link(self, path: str) -> bool:
        return os.path.islink(path)

    def listing(self, folder: str) -> dict[str, bool]:
        """The names in a folder, each with whether it is a folder itself. A link is none."""
        try:
            with os.scandir(folder) as found:
                return {item.name: item.is_dir(follow_symlinks=False) for item in found}
        except (OSError, ValueError):
            return {}

    def text(self, path: str, limit: int = MAX_TEXT_BYTES) -> str | None:
        """The text of a regular file of at most `limit` bytes."""
        try:
            data = read_regular(path, limit) if os.path.isfile(path) else None  # opening a device can act
        except OSError:
            return None
        return None if data is None else data.decode(errors="replace")

    def real(self, path: str) -> str:
        """The path with every link followed, which is the file that a write reaches."""
        path = self.real_parent(path)
        return os.path.realpath(path) if self.is_link(path) else path

    def real_parent(self, path: str) -> str:
        """The path with the links among its folders followed, which is the name that `rm` removes."""
        folder, name = os.path.split(path)
        if folder not in self._real_folders:
            try:
                self._real_folders[folder] = os.path.realpath(folder)
            except ValueError:  # no file can have such a name
                return path
        return os.path.normpath(os.path.join(self._real_folders[folder], name))

    def checkout(self, folder: str) -> Checkout | None:
        """The checkout that holds a folder, which need not exist."""
        if folder not in self._checkouts:
            self._checkouts[folder] = checkout_at(folder) if self.is_real else None
        return self._checkouts[folder]

    def branch(self, root: str) -> str | None:
        """The branch of the checkout at `root`, or None if its HEAD is detached."""
        if root not in self._branches:
            checkout = self.checkout(root) if root else None
            head = self._line(checkout.git_dir, "HEAD") if checkout else ""
            if head == _HEAD_PREFIX + ".invalid":  # the refs are in a reftable, which only git can read
                head = "ref: " + os.fsdecode(ask_git(root, "symbolic-ref", "HEAD") or b"").strip()
            self._branches[root] = head.removeprefix(_HEAD_PREFIX) if head.startswith(_HEAD_PREFIX) else None
        return self._branches[root]

    def is_path_and_no_ref(self, root: str, name: str, path: str, exists: bool) -> bool:
        """Of a `name` that would be the file `path` in the checkout at `root`. A deleted file is still in the index."""
        checkout = self.checkout(root) if root else None
        if not checkout or self.is_file(os.path.join(checkout.common_dir, "refs", "heads", name)):
            return False
        is_path = exists or bool(ask_git(root, "--literal-pathspecs", "ls-files", "--", path))
        return is_path and ask_git(root, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}") is None

    def ignored(self, paths: Iterable[str]) -> dict[str, str]:
        """Those of the files that git ignores, each with the name of what is ignored: the file, or a folder above."""
        by_root: dict[str, list[str]] = {}
        for path in (asked := list(paths)):
            if path not in self._ignored and (checkout := self.checkout(os.path.dirname(path))):
                by_root.setdefault(checkout.root, []).append(path)
        for root, some in by_root.items():
            from memory_backlog.guards.ignoring import ignored_names

            self._ignored |= dict.fromkeys(some, "") | ignored_names(root, some)
        return {path: name for path in asked if (name := self._ignored.get(path))}

    def is_outside_git(self, folder: str) -> bool:
        """Whether an existing folder is in no checkout, or all that is in it is ignored."""
        if not (checkout := self.checkout(folder)):
            return True
        if checkout.root not in self._ignored_folders:
            from memory_backlog.guards.ignoring import ignored_folders

            self._ignored_folders[checkout.root] = ignored_folders(checkout.root)
        return os.path.join(folder, "").startswith(self._ignored_folders[checkout.root])

    def _line(self, folder: str, name: str) -> str:
        return (self.text(os.path.join(folder, name)) or "").strip()


class NoDisk(Disk):
    """For examples and for past calls: no file or folder exists, and every command starts on the given branch."""

    is_real = False

    def __init__(self, branch: str | None = None) -> None:
        super().__init__()
        self._branch = branch

    def is_file(self, path: str) -> bool:
        return False

    def is_folder(self, path: str) -> bool:
        return False

    def is_link(self, path: str) -> bool:
        return False

    def listing(self, folder: str) -> dict[str, bool]:
        return {}

    def text(self, path: str, limit: int = MAX_TEXT_BYTES) -> str | None:
        return None

    def real_parent(self, path: str) -> str:
        return os.path.normpath(path)

    def branch(self, root: str) -> str | None:
        return self._branch
