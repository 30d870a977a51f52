"""Status changes between commits: finding them, redoing them on top of another commit, and committing them."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from memory_backlog.errors import FileError
from memory_backlog.git.command import Git
from memory_backlog.git.commit import make_commit
from memory_backlog.git.objects import blobs, diff_rows, literal
from memory_backlog.mirror.editing import with_values
from memory_backlog.mirror.entry import Status, Values, slug_of
from memory_backlog.mirror.folder import is_entry_name
from memory_backlog.mirror.version import Version
from memory_backlog.terminal import counted

SUBJECT = "chore(memory-backlog): "
LINES_IN_A_MESSAGE = 100


@dataclass(frozen=True, slots=True)
class Folders:
    """The only places that a tick's commit touches, as real paths from the repository's root."""

    mirrors: str
    issues: str | None = None
    """The local tracker's folder. None on GitHub."""

    def holds_mirror(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return folder == self.mirrors and is_entry_name(name)

    def holds_issue(self, path: str) -> bool:
        return path.rpartition("/")[0] == self.issues


@dataclass(frozen=True, slots=True)
class FileChange:
    """None stands for a file that is not there."""

    before: bytes | None
    after: bytes | None


def changes(git: Git, old: str, new: str, folders: Folders) -> dict[str, FileChange]:
    """What differs in our folders between two commits."""
    paths = [literal(folder) for folder in (folders.mirrors, folders.issues) if folder]
    # Counting lines makes a partial clone download the files in one request, and not in one each.
    output = git.online("diff-tree", "-r", "-z", "--no-renames", "--raw", "--shortstat", old, new, "--", *paths)
    rows = [row for row in diff_rows(output) if folders.holds_mirror(row.path) or folders.holds_issue(row.path)]
    contents = blobs(git, [blob for row in rows for blob in (row.old_id, row.new_id) if blob.strip("0")])
    return {row.path: FileChange(contents.get(row.old_id), contents.get(row.new_id)) for row in rows}


def redo(
    git: Git, base: str, head: str, onto: str, folders: Folders, derived: Collection[str] | None = None
) -> dict[str, FileChange]:
    """The changes from `base` to `head`, as they would be made at `onto`.

    `derived` names the mirrors that this tick wrote, whose values are thus no person's. Without it, `onto` wins
    wherever both sides changed an entry's values.
    """
    theirs = changes(git, base, onto, folders) if base != onto else {}

    def prevails(path: str, ours: Values, there: Values) -> bool:
        """A person's values beat a tick's. If two people disagree, the values that were pushed first stay."""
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
            redone[path] = FileChange(there, merged)
    return redone


def commit_on(git: Git, parent: str, redone: Mapping[str, FileChange], folders: Folders) -> str:
    """Returns a new commit, or `parent` if there is nothing to change."""
    contents = {path: change.after or b"" for path, change in redone.items()}
    return make_commit(git, parent, contents, commit_message(contents, folders)) if contents else parent


def commit_message(contents: Mapping[str, bytes], folders: Folders) -> str:
    """It has no `#` and no bare slug after a verb, so that GitHub finds no issue in it to close."""
    mirrors = sorted(filter(folders.holds_mirror, contents))
    parts = [counted(len(mirrors), "entry", "entries")] if mirrors else []
    parts += [counted(len(contents) - len(mirrors), "local issue")] if len(contents) > len(mirrors) else []
    lines = [
        _line(path, found.values) for path in mirrors[:LINES_IN_A_MESSAGE] if (found := Version.of(contents[path]))
    ]
    if len(mirrors) > LINES_IN_A_MESSAGE:
        lines.append(f"- and {len(mirrors) - LINES_IN_A_MESSAGE} more")
    return "\n".join([f"{SUBJECT}update {' and '.join(parts)}", "", *lines]).rstrip() + "\n"


def is_a_ticks(message: str) -> bool:
    """Whether `commit_message` could have written this. It leaves no room for a person's own words."""
    subject = rf"{re.escape(SUBJECT)}update (?:\d+ (?:entry|entries|local issues?)(?: and )?)+"
    line = rf"- (?:[\w%.~-]+ is (?:{'|'.join(Status)})(?: \(issue [\w-]+\))?|and \d+ more)"
    return re.fullmatch(rf"{subject}(?:\n+{line})*", message.rstrip()) is not None


def _line(path: str, values: Values) -> str:
    return f"- {quote(slug_of(path), safe='')} is {values.status}" + (
        f" (issue {values.issue})" if values.issue else ""
    )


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
