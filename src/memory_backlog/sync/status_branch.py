"""The status branch, which holds the status changes that a protected default branch has not merged yet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from memory_backlog.git.checkout import Remote, fetch, push
from memory_backlog.git.command import Git
from memory_backlog.mirror.entry import Values, slug_of
from memory_backlog.mirror.version import Version
from memory_backlog.sync.status_changes import SUBJECT, FileChange, Folders, changes, commit_on, redo


@dataclass(frozen=True, slots=True)
class StatusBranch:
    """In each method, `onto` is the head of the remote's default branch."""

    git: Git
    remote: Remote
    folders: Folders

    def waiting(self, onto: str) -> dict[str, Values]:
        """The values on this branch that `onto` lacks, by slug."""
        span = self._fetch()
        ours = redo(self.git, *span, onto, self.folders) if span else {}
        versions = {path: Version.of(one.after) for path, one in ours.items() if self.folders.holds_mirror(path)}
        return {slug_of(path): version.values for path, version in versions.items() if version}

    def update(self, wanted: Mapping[str, FileChange], onto: str) -> None:
        """Moves the branch only if it must, since a push dismisses its reviews and runs its checks again."""
        if not self._already_holds(wanted, onto):
            advice = f"let the token write and force-push status_branch ({self.remote.branch})"
            push(self.git, self.remote, commit_on(self.git, onto, wanted, self.folders), advice, force=True)

    def _fetch(self) -> tuple[str, str] | None:
        """The default branch's commit that this branch builds on, and its own head. None if it adds nothing."""
        if not self.git.online("ls-remote", self.remote.address, f"refs/heads/{self.remote.branch}"):
            return None
        depth = ["--depth=2"] if self.git("rev-parse", "--is-shallow-repository") == "true" else []
        tip = fetch(self.git, self.remote, *depth)
        headers, _, message = self.git("cat-file", "commit", tip).partition("\n\n")
        parents = re.findall("^parent (.+)", headers, re.MULTILINE)
        # The last parent is the default branch's commit, also after somebody pressed "Update branch".
        return (parents[-1], tip) if len(parents) > 1 or (parents and message.startswith(SUBJECT)) else None

    def _already_holds(self, wanted: Mapping[str, FileChange], onto: str) -> bool:
        if not (span := self._fetch()):
            return not wanted
        base, tip = span
        if _meanings(redo(self.git, base, tip, onto, self.folders)) != _meanings(wanted):
            return False
        ours, since = changes(self.git, base, tip, self.folders), changes(self.git, base, onto, self.folders)
        both = {path: since[path] for path in ours.keys() & since}
        is_merged = not wanted and _meanings(ours) == _meanings(both)
        return is_merged or all(self._merges(ours[path], theirs) for path, theirs in both.items())

    def _merges(self, ours: FileChange, theirs: FileChange) -> bool:
        if ours.after is None or theirs.after is None:
            return ours.after == theirs.after
        with TemporaryDirectory() as folder:
            paths = [Path(folder, name) for name in ("ours", "base", "theirs")]
            for path, content in zip(paths, (ours.after, ours.before or b"", theirs.after), strict=True):
                path.write_bytes(content)
            return self.git.attempt("merge-file", "--stdout", *map(str, paths)) is not None


def _meanings(changed: Mapping[str, FileChange]) -> dict[str, object]:
    """A mirror's values, or a local issue's text, after each change."""
    return {path: found.values if (found := Version.of(one.after)) else one.after for path, one in changed.items()}
