"""Getting status changes to the remote. Only those ever go: a person's unpushed commits stay where they are."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from memory_backlog.git.checkout import Remote, commit_of, fetch, merge_base
from memory_backlog.git.command import Git, GitError
from memory_backlog.mirror.version import Version
from memory_backlog.sync.replay import SUBJECT, FileChange, Folders, changes, commit_on, redo

PUSH_ATTEMPTS = 5


@dataclass(frozen=True, slots=True)
class Publisher:
    git: Git
    remote: Remote
    folders: Folders
    derived: Collection[str]
    """The mirrors whose values this tick wrote."""

    def catch_up(self, remote_head: str) -> None:
        """Moves the checkout to the remote's head, with our unpushed changes redone on top."""
        head, base = self._head_and_base(remote_head)
        if base == remote_head:
            return
        if not self._only_ours_since(base):
            raise GitError(f"this checkout has commits of its own, so it was not moved to {self.remote}; pull")
        target = commit_on(self.git, remote_head, self._redo(base, head, remote_head), self.folders)
        try:
            self.git("checkout", "--quiet", "--no-overwrite-ignore", "-B", self.remote.branch, target)
        except GitError as error:
            raise GitError(f"this checkout was not moved to {self.remote}: {error}") from None

    def push(self, remote_head: str) -> str:
        """Returns the remote's new head. A push that loses a race is redone on the head that won."""
        for _ in range(PUSH_ATTEMPTS):
            head, base = self._head_and_base(remote_head)
            if head == base or not (redone := self._redo(base, head, remote_head)):
                return remote_head
            # The tick's commit goes as it is if it can, since it may be signed.
            is_ready = commit_of(self.git, "HEAD~") == remote_head and self._only_ours_since(base)
            tip = head if is_ready else commit_on(self.git, remote_head, redone, self.folders)
            try:
                self._send(f"{tip}:refs/heads/{self.remote.branch}")
            except GitError as error:
                tried_on, remote_head = remote_head, fetch(self.git, self.remote)
                if remote_head == tried_on:
                    raise GitError(
                        f"{error}; if {self.remote.branch} is protected, set status_branch to memory-backlog/status, "
                        "and else give the token write access to contents"
                    ) from None
            else:
                return tip
        raise GitError(f"{self.remote} moved during each of {PUSH_ATTEMPTS} pushes; the next tick tries again")

    def push_aside(self, status_branch: str) -> bool:
        """Makes `status_branch` hold every unmerged change, and returns whether there is any."""
        remote_head = fetch(self.git, self.remote)
        head, base = self._head_and_base(remote_head)
        wanted = self._redo(base, head, remote_head)
        if not self._already_holds(status_branch, wanted, remote_head):
            try:
                self._send(f"+{commit_on(self.git, remote_head, wanted, self.folders)}:refs/heads/{status_branch}")
            except GitError as error:
                raise GitError(f"{error}; let the token write and force-push status_branch ({status_branch})") from None
        return bool(wanted)

    def _already_holds(self, status_branch: str, wanted: dict[str, FileChange], remote_head: str) -> bool:
        """Moving the branch for nothing would dismiss its reviews and run its checks again."""
        if not self.git("ls-remote", self.remote.address, f"refs/heads/{status_branch}"):
            return not wanted
        depth = ["--depth=2"] if self.git("rev-parse", "--is-shallow-repository") == "true" else []
        tip = fetch(self.git, Remote(self.remote.address, status_branch), *depth)
        # The last parent is the default branch's commit, also after somebody pressed "Update branch".
        headers, _, message = self.git("cat-file", "commit", tip).partition("\n\n")
        parents = re.findall("^parent (.+)", headers, re.MULTILINE)
        if len(parents) < 2 and not (parents and message.startswith(SUBJECT)):
            return not wanted  # it was left on a commit of the default branch
        if _meanings(redo(self.git, parents[-1], tip, remote_head, self.folders)) != _meanings(wanted):
            return False
        held = changes(self.git, parents[-1], tip, self.folders)
        since = changes(self.git, parents[-1], remote_head, self.folders)
        both = {path: since[path] for path in held.keys() & since}
        is_merged = not wanted and _meanings(held) == _meanings(both)
        return is_merged or all(self._merges(held[path], theirs) for path, theirs in both.items())

    def _merges(self, ours: FileChange, theirs: FileChange) -> bool:
        if ours.after is None or theirs.after is None:
            return ours.after == theirs.after
        with TemporaryDirectory() as folder:
            paths = [Path(folder, name) for name in ("ours", "base", "theirs")]
            for path, content in zip(paths, (ours.after, ours.before or b"", theirs.after), strict=True):
                path.write_bytes(content)
            return self.git.attempt("merge-file", "--stdout", *map(str, paths)) is not None

    def _redo(self, base: str, head: str, onto: str) -> dict[str, FileChange]:
        return redo(self.git, base, head, onto, self.folders, self.derived)

    def _head_and_base(self, remote_head: str) -> tuple[str, str]:
        head = self.git("rev-parse", "HEAD")
        if not (base := merge_base(self.git, head, remote_head)):
            raise GitError(f"this checkout shares no history with {self.remote}; clone it again")
        return head, base

    def _only_ours_since(self, base: str) -> bool:
        """Judged by content as well as subject, since a person may have amended one of ours."""
        subjects = self.git("log", "--no-show-signature", "--format=%s", f"{base}..HEAD").splitlines()
        if not all(subject.startswith(SUBJECT) for subject in subjects):
            return False
        ours = changes(self.git, base, "HEAD", self.folders)
        paths = self.git.names("diff-tree", "-r", "-z", "--no-renames", "--name-only", base, "HEAD")
        return all(path in ours and (self.folders.holds_issue(path) or _is_status_edit(ours[path])) for path in paths)

    def _send(self, refspec: str) -> None:
        self.git("push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", self.remote.address, refspec)


def _meanings(changed: dict[str, FileChange]) -> dict[str, object]:
    """A mirror's values, or a local issue's text, after each change."""
    return {path: found.values if (found := Version.of(one.after)) else one.after for path, one in changed.items()}


def _is_status_edit(change: FileChange) -> bool:
    before, after = Version.of(change.before), Version.of(change.after)
    return before is not None and after is not None and before.rest == after.rest
