"""The Host port with no server: git alone answers, and there are no pull requests or permissions."""

from collections.abc import Collection
from dataclasses import dataclass

from memory_backlog.git.checkout import commit_of, merge_base
from memory_backlog.git.command import Git


@dataclass(frozen=True, slots=True)
class LocalHost:
    git: Git

    def merged(self, numbers: Collection[int]) -> None:
        return None

    def has_commit(self, sha: str, branch: str) -> bool:
        commit = commit_of(self.git, sha)
        return commit is not None and merge_base(self.git, commit, f"refs/heads/{branch}") == commit

    def may_label(self) -> bool:
        return True

    def is_protected(self, branch: str) -> bool:
        return False
