"""A shallow, sparse, temporary clone: one commit, and only the files that are asked for."""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock

from memory_backlog.git.checkout import Remote, commit_of, fetch
from memory_backlog.git.command import Git
from memory_backlog.git.objects import links_in
from memory_backlog.links import is_inside

PREFIX = "memory-backlog-clone-"


@contextmanager
def temporary_clone(git: Git, url: str, branch: str | None) -> Iterator[Git]:
    """Its working tree is empty until `check_out` is called."""
    with _temporary_folder() as folder:
        git = replace(git, root=folder)
        options = ["--depth=1", "--filter=blob:none", "--no-checkout", "--no-tags", "--origin=origin", "--template="]
        options += [f"--branch={branch}"] if branch else []
        git.online("clone", "--quiet", *options, "--", url, ".", advice="check repo, git_url and the token's access")
        git("config", "core.sparseCheckout", "true")
        yield git


def switch(git: Git, branch: str) -> None:
    git.online("checkout", "--quiet", "-B", branch, fetch(git, Remote("origin", branch), "--depth=1"))


def check_out(git: Git, paths: Collection[str]) -> None:
    """Adds these files and folders to the working tree, with whatever their links lead to inside the repository."""
    if not commit_of(git, "HEAD"):  # an empty repository
        return
    links = links_in(git, "HEAD")  # all are checked out, since any of them may be on the way to a path
    _widen(git, [*paths, *links])
    reached, found = set(paths), set(paths)
    while links and found:
        within = [link for link in links if link.startswith(tuple(f"{path}/" for path in found))]
        found = {real for path in (*found, *within) if (real := _real_path(git.root, path))} - reached
        reached |= found
    if targets := reached.difference(paths):
        _widen(git, targets)


def _widen(git: Git, paths: Collection[str]) -> None:
    patterns = git.root / ".git/info/sparse-checkout"
    patterns.parent.mkdir(exist_ok=True)
    with patterns.open("ab") as file:
        for path in paths:  # a pattern cannot hold a line break, so `?` stands for one
            file.write(os.fsencode("/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", path).replace("\n", "?") + "\n"))
    git.online("read-tree", "-m", "-u", "HEAD")  # this downloads the files


def _real_path(root: Path, path: str) -> str | None:
    real = os.path.realpath(root / path)
    return Path(real).relative_to(root).as_posix() if is_inside(str(root), real) else None


@contextmanager
def _temporary_folder() -> Iterator[Path]:
    """The folder exists only while the lock beside it is held, and the system drops a killed process's locks.

    So a folder whose lock is free was left by a run that was killed, and is cleared away here.
    """
    parent = Path(gettempdir()).resolve()
    for other in parent.glob(PREFIX + "[0-9a-f]" * 16):
        with suppress(OSError), _owning(other):  # fails for a live run's folder, or another user's
            pass
    with _owning(parent / f"{PREFIX}{os.urandom(8).hex()}") as folder:
        folder.mkdir(0o700)
        yield folder


@contextmanager
def _owning(folder: Path) -> Iterator[Path]:
    """Holds the folder's lock, and removes both at the end."""
    lock = folder.with_suffix(".lock")
    with FileLock(lock, mode=0o600, timeout=0):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):
                lock.unlink()
