"""The Host port with no server: git alone answers, and there are no pull requests or permissions."""

from collections.abc import Collection
from dataclasses import dataclass

from memory_backlog.git.checkout import commit_of
from memory_backlog.git.command import Git


@dataclass(frozen=True, slots=True)
class LocalHost:
    git: Git

    def merged(self, numbers: Collection[int]) -> None:
        return None

    def commits_on(self, branch: str, shas: Collection[str]) -> set[str]:
        if not (head := commit_of(self.git, f"refs/heads/{branch}")):
            return set()
        asked = "".join(f"{sha}^{{commit}}\n" for sha in shas).encode()
        answers = self.git("cat-file", "--batch-check=%(objectname)", stdin=asked).splitlines()
        commits = {sha: commit for sha, commit in zip(shas, answers, strict=True) if " " not in commit}
        elsewhere = set(
            self.git("rev-list", "--stdin", stdin="\n".join([f"^{head}", *commits.values()]).encode()).split()
        )
        return {sha for sha, commit in commits.items() if commit not in elsewhere}

    def may_label(self) -> bool:
        return True

    def is_protected(self, branch: str) -> bool:
        return False
