"""What a pull request changes, and what the next tick will do about it once it is merged."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from memory_backlog import files
from memory_backlog.config.project import Project
from memory_backlog.errors import FileError, UsageError
from memory_backlog.git.checkout import commit_of, merge_base
from memory_backlog.git.command import Git
from memory_backlog.git.objects import blobs, tree
from memory_backlog.mirror.entry import Entry, IssueId, Status, issue_name
from memory_backlog.mirror.folder import is_entry_name
from memory_backlog.mirror.reading import read_entry


class Effect(NamedTuple):
    slug: str
    action: Literal["file", "close", "refresh", "park", "orphan"]
    issue: IssueId | None
    message: str


class Change(NamedTuple):
    paths: frozenset[str]
    """Every file that differs between the working tree and where it branched from the base, and its folders."""
    before: dict[str, Entry]
    """The changed mirrors as they were."""

    def effects(self, entries: Sequence[Entry]) -> Iterator[Effect]:
        """As far as the mirrors can tell. A tick also looks at the issues."""
        present = {entry.path for entry in entries}
        gone = {old.values.issue: old for path, old in self.before.items() if path not in present}
        for entry in entries:
            if entry.path in self.paths:
                renamed = gone.pop(entry.values.issue, None) if entry.values.issue is not None else None
                yield from _effects(self.before.get(entry.path) or renamed, entry)
        for issue, old in gone.items():
            if issue is not None and old.values.status is Status.ISSUE_OPEN:
                yield Effect(old.slug, "orphan", issue, f"leaves {issue_name(issue)} open, with no mirror")


def read_change(project: Project, base: str) -> Change:
    git = Git(project.root)
    if not (commit := commit_of(git, base)):
        raise UsageError(f"--base {base} names no commit here; fetch it first")
    if not (fork := merge_base(git, commit, "HEAD")):
        raise UsageError(f"{base} and HEAD share no history here; fetch more of it (in Actions, fetch-depth: 0)")
    paths = git.names("diff", "--name-only", "--no-renames", "-z", fork, "--")
    paths += git.names("ls-files", "-z", "--others", "--exclude-standard")
    then = tree(git, fork, project.mirror_dir)
    ids = {path: then[path] for path in paths if path in then and is_entry_name(path.rpartition("/")[2])}
    contents, before = blobs(git, ids.values()), {}
    for path, blob in ids.items():
        with suppress(FileError):
            before[path] = read_entry(path, files.decode(contents[blob]))
    folders = {str(folder) for path in paths for folder in PurePosixPath(path).parents}
    return Change(frozenset({*paths, *folders}), before)


def _effects(old: Entry | None, new: Entry) -> Iterator[Effect]:
    values, issue = new.values, new.values.issue
    name = issue_name(issue) if issue is not None else ""
    if new.is_parked:
        if not (old and old.is_parked):
            yield Effect(new.slug, "park", issue, "leaves it and its issues alone from now on")
    elif values.has_verdict:
        if name and not (old and old.values.has_verdict and not old.is_parked):
            reason = "completed" if values.status is Status.PROMOTED else "not planned"
            yield Effect(new.slug, "close", issue, f"closes {name} as {reason}, if it is still open")
    elif not name:
        yield Effect(new.slug, "file", None, "files an issue, unless one is open already")
    elif values.status is Status.PENDING:
        yield Effect(new.slug, "file", issue, f"files a new issue, unless {name} is still open")
    elif old and old.shown != new.shown:
        yield Effect(new.slug, "refresh", issue, f"refreshes the text of {name}")
