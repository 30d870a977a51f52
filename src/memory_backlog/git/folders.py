"""Finding a checkout by reading the disk. The guard hook uses this, and can afford neither git nor `pathlib`."""

import os


class Checkout:
    """A working tree, by real paths."""

    def __init__(self, root: str, git_dir: str) -> None:
        self.root = root
        self.git_dir = git_dir
        self.common_dir = _pointed_to(git_dir, "commondir") or git_dir
        """The git folder that all of a repository's worktrees share."""
        self.private_dir = os.path.join(self.common_dir, "memory-backlog")
        """Where our files go that must never be committed."""

    @property
    def may_be_sparse(self) -> bool:
        return os.path.exists(os.path.join(self.git_dir, "info", "sparse-checkout"))

    def worktrees(self) -> list[str]:
        """The roots of all the repository's worktrees."""
        linked = os.path.join(self.common_dir, "worktrees")
        names = os.listdir(linked) if os.path.isdir(linked) else []
        pointers = [self.common_dir, *(_pointed_to(os.path.join(linked, name), "gitdir") for name in names)]
        return [os.path.dirname(path) for path in pointers if path and os.path.basename(path) == ".git"]


def checkout_at(folder: str) -> Checkout | None:
    """The checkout that holds a folder, which is a real path and need not exist."""
    while True:
        git_dir = _pointed_to(folder, ".git") or os.path.join(folder, ".git")  # a file in a worktree or a submodule
        if os.path.isfile(os.path.join(git_dir, "HEAD")):
            return Checkout(folder, git_dir)
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)


def _pointed_to(folder: str, name: str) -> str | None:
    """The folder that one of git's one-line files names."""
    if not os.path.isfile(pointer := os.path.join(folder, name)):
        return None
    try:
        with open(pointer, "rb") as file:
            return os.path.realpath(os.path.join(folder, os.fsdecode(file.read(4096).removeprefix(b"gitdir:").strip())))
    except (OSError, ValueError):
        return None
