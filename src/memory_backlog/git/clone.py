"""A shallow, sparse, temporary clone: one commit, and only the files that a tick reads."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from memory_backlog.git.checkout import Remote, fetch
from memory_backlog.git.command import Git, GitError


@contextmanager
def temporary_clone(git: Git, url: str, branch: str | None, paths: list[str]) -> Iterator[Git]:
    with TemporaryDirectory(prefix="memory-backlog-", ignore_cleanup_errors=True) as folder:
        git = replace(git, root=Path(folder).resolve())
        options = ["--depth=1", "--filter=blob:none", "--no-checkout", "--no-tags", "--origin=origin", "--template="]
        try:
            git("clone", "--quiet", *options, *([f"--branch={branch}"] if branch else []), "--", url, ".")
        except GitError as error:
            raise GitError(f"{error}; check repo, git_url, the network and the token's access") from None
        git("config", "core.sparseCheckout", "true")
        check_out(git, paths)
        yield git


def check_out(git: Git, paths: list[str]) -> None:
    """Makes these files and folders the whole working tree."""
    patterns = git.root / ".git/info/sparse-checkout"
    patterns.parent.mkdir(exist_ok=True)
    patterns.write_text("".join("/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", path) + "\n" for path in paths), "utf-8")
    if git.attempt("rev-parse", "--quiet", "--verify", "HEAD"):  # an empty repository has nothing to check out
        git("read-tree", "-m", "-u", "HEAD")


def switch(git: Git, branch: str) -> None:
    git("checkout", "--quiet", "-B", branch, fetch(git, Remote("origin", branch), "--depth=1"))
