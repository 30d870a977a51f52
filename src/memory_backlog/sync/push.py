"""Getting status changes to the remote. Only those ever go: a person's unpushed commits stay where they are."""

from collections.abc import Collection
from dataclasses import dataclass

from memory_backlog.git.checkout import Remote, commit_of, fetch, merge_base, push
from memory_backlog.git.command import Git, GitError, GitRefusal
from memory_backlog.mirror.version import Version
from memory_backlog.redaction import Rules
from memory_backlog.sync.private_values import private_text_in
from memory_backlog.sync.status_branch import StatusBranch
from memory_backlog.sync.status_changes import SUBJECT, FileChange, Folders, changes, commit_on, redo

PUSH_ATTEMPTS = 5


@dataclass(frozen=True, slots=True)
class Publisher:
    git: Git
    remote: Remote
    folders: Folders
    rules: Rules
    derived: Collection[str]
    """The mirrors whose values this tick wrote."""

    def catch_up(self, remote_head: str) -> None:
        """Moves the checkout to the remote's head, with our unpushed changes redone on top."""
        head, base = self._head_and_base(remote_head)
        if base == remote_head:
            return
        if not self._only_ours_since(base):
            raise GitError(f"this checkout has commits of its own, so it was not moved to {self.remote}; pull")
        redone = redo(self.git, base, head, remote_head, self.folders, self.derived)
        target = commit_on(self.git, remote_head, redone, self.folders)
        try:
            self.git("checkout", "--quiet", "--no-overwrite-ignore", "-B", self.remote.branch, target)
        except GitError as error:
            raise GitError(f"this checkout was not moved to {self.remote}: {error}") from None

    def push(self, remote_head: str) -> str:
        """Returns the remote's new head. A push that loses a race is redone on the head that won."""
        advice = (
            f"if {self.remote.branch} is protected, set status_branch to memory-backlog/status, "
            "and else give the token write access to contents"
        )
        for _ in range(PUSH_ATTEMPTS):
            if not (wanted := self._unpushed(remote_head)):
                return remote_head
            is_ready = self._is_head_just(wanted, remote_head)  # then the checkout need not move afterwards
            tip = self.git("rev-parse", "HEAD") if is_ready else commit_on(self.git, remote_head, wanted, self.folders)
            try:
                push(self.git, self.remote, tip, advice)
            except GitRefusal:
                tried_on, remote_head = remote_head, fetch(self.git, self.remote)
                if remote_head == tried_on:
                    raise
            else:
                return tip
        raise GitError(f"{self.remote} moved during each of {PUSH_ATTEMPTS} pushes; the next tick tries again")

    def push_to_status_branch(self, status_branch: str) -> bool:
        """Makes `status_branch` hold every unmerged change, and returns whether there is any."""
        remote_head = fetch(self.git, self.remote)
        wanted = self._unpushed(remote_head)
        StatusBranch(self.git, Remote(self.remote.address, status_branch), self.folders).update(wanted, remote_head)
        return bool(wanted)

    def _unpushed(self, remote_head: str) -> dict[str, FileChange]:
        """The checkout's status changes, as they would be made on the remote. Those with private text stay behind."""
        head, base = self._head_and_base(remote_head)
        redone = redo(self.git, base, head, remote_head, self.folders, self.derived) if head != base else {}
        return {path: change for path, change in redone.items() if not private_text_in(change, self.rules)}

    def _is_head_just(self, wanted: Collection[str], remote_head: str) -> bool:
        """Whether HEAD is a commit of ours on top of the remote's head, which changes these files and no others."""
        return (
            commit_of(self.git, "HEAD~") == remote_head
            and self._only_ours_since(remote_head)
            and set(self._paths_changed_since(remote_head)) == set(wanted)
        )

    def _head_and_base(self, remote_head: str) -> tuple[str, str]:
        head = self.git("rev-parse", "HEAD")
        if not (base := merge_base(self.git, head, remote_head)):
            raise GitError(f"this checkout shares no history with {self.remote}; clone it again")
        return head, base

    def _only_ours_since(self, base: str) -> bool:
        """Judged by content as well as subject, since a person may have amended one of our commits."""
        subjects = self.git("log", "--no-show-signature", "--format=%s", f"{base}..HEAD").splitlines()
        if not all(subject.startswith(SUBJECT) for subject in subjects):
            return False
        ours, paths = changes(self.git, base, "HEAD", self.folders), self._paths_changed_since(base)
        return all(path in ours and (self.folders.holds_issue(path) or _is_status_edit(ours[path])) for path in paths)

    def _paths_changed_since(self, base: str) -> list[str]:
        return self.git.names("diff-tree", "-r", "-z", "--no-renames", "--name-only", base, "HEAD")


def _is_status_edit(change: FileChange) -> bool:
    before, after = Version.of(change.before), Version.of(change.after)
    return before is not None and after is not None and before.rest == after.rest
