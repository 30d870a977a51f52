"""Redoing our status changes on top of another commit, without touching the working tree."""

import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from memory_backlog.errors import FileError
from memory_backlog.git.command import Git
from memory_backlog.git.objects import blobs, literal, quoted
from memory_backlog.mirror.editing import with_values
from memory_backlog.mirror.entry import Status, Values, slug_of
from memory_backlog.mirror.folder import is_entry_name
from memory_backlog.mirror.version import Version
from memory_backlog.terminal import counted

SUBJECT = "chore(memory-backlog): "
LINES_IN_A_MESSAGE = 100
_SCRATCH_REF = "refs/memory-backlog/replay"


@dataclass(frozen=True, slots=True)
class Folders:
    """The only places that a tick's commit touches."""

    mirrors: str
    issues: str

    def holds_mirror(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return folder == self.mirrors and is_entry_name(name)

    def holds_issue(self, path: str) -> bool:
        return path.rpartition("/")[0] == self.issues


@dataclass(frozen=True, slots=True)
class FileChange:
    """None stands for a file that is not there."""

    mode: str
    before: bytes | None
    after: bytes | None


def commit_message(values: Mapping[str, Values], issue_files: int) -> str:
    """No `#` and no bare slug after a verb, so that GitHub finds nothing here to close."""
    parts = [counted(len(values), "entry", "entries")] if values else []
    parts += [counted(issue_files, "local issue")] if issue_files else []
    lines = [
        f"- {quote(slug_of(path), safe='')} is {value.status}" + (f" (issue {value.issue})" if value.issue else "")
        for path, value in sorted(values.items())
    ]
    if len(lines) > LINES_IN_A_MESSAGE:
        lines[LINES_IN_A_MESSAGE:] = [f"- and {len(lines) - LINES_IN_A_MESSAGE} more"]
    return "\n".join([f"{SUBJECT}update {' and '.join(parts)}", "", *lines]).rstrip() + "\n"


def changes(git: Git, old: str, new: str, folders: Folders) -> dict[str, FileChange]:
    """What differs in our folders between two commits."""
    fields = git.names(
        "diff-tree", "-r", "-z", "--no-renames", old, new, "--", *map(literal, (folders.mirrors, folders.issues))
    )
    rows = {path: about.split() for about, path in zip(fields[::2], fields[1::2], strict=True)}
    rows = {path: row for path, row in rows.items() if folders.holds_mirror(path) or folders.holds_issue(path)}
    contents = blobs(git, [blob for row in rows.values() for blob in row[2:4] if blob.strip("0")])
    return {path: FileChange(row[1], contents.get(row[2]), contents.get(row[3])) for path, row in rows.items()}


def redo(
    git: Git, base: str, head: str, onto: str, folders: Folders, derived: Collection[str] | None = None
) -> dict[str, FileChange]:
    """The changes to make at `onto`.

    `derived` names the mirrors that this tick wrote, whose values are thus no person's. Without it, `onto` wins
    wherever both sides changed an entry's values.
    """
    theirs = changes(git, base, onto, folders)

    def prevails(path: str, ours: Values, there: Values) -> bool:
        """A person's values beat a tick's, and of two people's, those that were pushed first stay."""
        if derived is None:
            return False
        subjects = git("log", "--no-show-signature", "--format=%s", f"{base}..{onto}", "--", literal(path))
        is_theirs_a_ticks = all(subject.startswith(SUBJECT) for subject in subjects.splitlines())
        is_ours_a_persons = path not in derived and ours.status is not Status.ISSUE_OPEN
        if there.status is Status.ISSUE_OPEN:
            return is_ours_a_persons or is_theirs_a_ticks
        return is_ours_a_persons and is_theirs_a_ticks

    redone = {}
    for path, ours in changes(git, base, head, folders).items():
        there = theirs[path].after if path in theirs else ours.before
        if folders.holds_issue(path):
            if path not in theirs and ours.after is not None:
                redone[path] = ours
        elif there is not None and (merged := _merged(ours, there, partial(prevails, path))) != there:
            redone[path] = FileChange(theirs.get(path, ours).mode, there, merged)
    return redone


def commit_on(git: Git, parent: str, redone: Mapping[str, FileChange], folders: Folders) -> str:
    """Returns a new commit, or `parent` if there is nothing to change."""
    if not redone:
        return parent
    versions = {path: Version.of(change.after) for path, change in redone.items() if folders.holds_mirror(path)}
    values = {path: version.values for path, version in versions.items() if version}
    stream = [
        os.fsencode(f"commit {_SCRATCH_REF}\ncommitter {git('var', 'GIT_COMMITTER_IDENT')}\n"),
        _data(commit_message(values, len(redone) - len(values)).encode()),
        f"from {parent}\n".encode(),
    ]
    for path, change in redone.items():
        stream += [f"M {change.mode} inline {quoted(path)}\n".encode(), _data(change.after or b"")]
    git("fast-import", "--quiet", "--force", stdin=b"".join(stream))
    made = git("rev-parse", _SCRATCH_REF)
    git("update-ref", "-d", _SCRATCH_REF)
    return made


def _merged(ours: FileChange, there: bytes, prevails: Callable[[Values, Values], bool]) -> bytes:
    before, after, theirs = Version.of(ours.before), Version.of(ours.after), Version.of(there)
    if not before or not after or not theirs or after.values in (before.values, theirs.values) or theirs.is_parked:
        return there
    if theirs.values != before.values and not prevails(after.values, theirs.values):
        return there
    issue = theirs.values.issue if after.values.issue == before.values.issue else after.values.issue
    try:
        return with_values(there.decode(), after.values._replace(issue=issue)).encode()
    except FileError:
        return there


def _data(content: bytes) -> bytes:
    return b"data %d\n%b\n" % (len(content), content)
