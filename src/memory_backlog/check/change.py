"""The change that `--base` or `--staged` selects: its files, its commits, and the files as they were."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from memory_backlog.errors import UsageError
from memory_backlog.git.checkout import commit_of, merge_base
from memory_backlog.git.command import Git
from memory_backlog.git.diffs import Commit, FileDiff, commits, staged_diffs, working_diffs
from memory_backlog.git.locate import locate
from memory_backlog.git.objects import blobs
from memory_backlog.proof.snapshot import Snapshot


@dataclass(frozen=True)
class Change:
    git: Git
    snapshot: Snapshot
    """The files as the change leaves them."""
    start: str | None
    """The commit that it is compared with. None before a repository's first commit."""
    diffs: list[FileDiff]
    commits: list[Commit]
    """Empty without `--base`."""
    is_merge: bool = False
    """Whether it is a merge that is about to be committed, so that its lines are other people's work."""

    @cached_property
    def paths(self) -> frozenset[str]:
        """Every changed file, and the folders that it is in."""
        files = {diff.path for diff in self.diffs}
        return frozenset(files | {str(folder) for path in files for folder in PurePosixPath(path).parents})

    def before(self, is_wanted: Callable[[str], object]) -> dict[str, bytes]:
        """What each changed or deleted file held before, for the paths that are wanted."""
        edited = [diff for diff in self.diffs if diff.on != "create" and is_wanted(diff.path)]
        ids = {diff.path: diff.old_blob for diff in edited if diff.old_blob}
        contents = blobs(self.git, ids.values())
        return {path: contents[blob] for path, blob in ids.items()}


@contextmanager
def open_change(root: Path, base: str | None, staged: bool) -> Iterator[Change]:
    """It starts where HEAD branched from `base`, or else at HEAD. It ends in the index or in the working tree."""
    git = _git_for_commit(root) if staged else Git(root)
    start = commit_of(git, "HEAD") if base is None else _fork_point(git, base)
    made = [] if base is None else commits(git, f"{commit_of(git, base)}..HEAD")
    if start and not staged:
        yield Change(git, Snapshot(root), start, working_diffs(git, start), made)
        return
    with TemporaryDirectory() as folder:
        index, is_merge = _index(git, Path(folder)), base is None and is_merging(git)
        yield Change(git, index, start, staged_diffs(git, start), made, is_merge)


def is_merging(git: Git) -> bool:
    return commit_of(git, "MERGE_HEAD") is not None


def _fork_point(git: Git, base: str) -> str:
    if not (commit := commit_of(git, base)):
        raise UsageError(f"--base {base} names no commit here; fetch it first")
    if not (fork := merge_base(git, commit, "HEAD")):
        raise UsageError(f"{base} and HEAD share no history here; fetch more of it (in Actions, fetch-depth: 0)")
    return fork


def _git_for_commit(root: Path) -> Git:
    """`git commit -a` and `git commit FILE` stage into an index of their own, which they name to their hooks."""
    index = os.environ.get("GIT_INDEX_FILE")
    is_ours = index and (root / index).resolve().is_relative_to(locate(root).git_dir)
    return Git(root, env={"GIT_INDEX_FILE": index} if index and is_ours else {})


def _index(git: Git, folder: Path) -> Snapshot:
    unstaged = git.output("diff-files", "-z", "--name-only", "--diff-filter=MDT", "--ignore-submodules")
    git("-c", "core.symlinks=false", "checkout-index", f"--prefix={folder}/", "-z", "--stdin", stdin=unstaged)
    return Snapshot(git.root, folder, frozenset(git.names("ls-files", "-z", "--others", "--exclude-standard")))
