"""Where changes break the guards. `check` asks this of one change, and replay of each past commit."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from memory_backlog.git.command import Git
from memory_backlog.git.diffs import FileDiff, texts
from memory_backlog.guards.activity import Activity, CommitMessage, FileWrite, added_lines
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds.file import allows
from memory_backlog.guards.kinds.matcher import Breach
from memory_backlog.progress import Advance
from memory_backlog.sync.status_changes import is_a_ticks


class Work(NamedTuple):
    """What is judged together: one commit, or all the commits of a pull request."""

    messages: Mapping[str, str]
    """Each commit message, by the place where it is reported."""
    diffs: Sequence[FileDiff]


class Match(NamedTuple):
    breach: Breach
    place: str
    line: int
    is_allowed: bool
    """Whether one of the commit messages makes an exception for this guard."""


def matches(git: Git, judge: Judge, works: Sequence[Work], advance: Advance) -> Iterator[list[Match]]:
    """The matches of each work, in order. Progress is in files."""
    reads_lines = any(guard.reads("lines") for guard in judge.guards)
    writes = _writes(git, [diff for work in works for diff in work.diffs], reads_lines, advance)
    for work in works:
        found = [
            (breach, place, message.count("\n", 0, max(0, message.find(breach.text))) + 1)
            for place, message in work.messages.items()
            if not is_a_ticks(message)  # nobody can reword those
            for breach in judge.breaches(Activity(messages=[CommitMessage(message)]))
        ]
        for diff in work.diffs:
            breaches = judge.breaches(Activity(writes=[next(writes)]))
            found += [(breach, diff.path, breach.line or 1) for breach in breaches]
        said = "\n".join(work.messages.values())
        allowed = {name for name in {breach.guard.name for breach, *_ in found} if allows(said, name)}
        yield [Match(breach, place, line, breach.guard.name in allowed) for breach, place, line in found]


def _writes(git: Git, diffs: Sequence[FileDiff], reads_lines: bool, advance: Advance) -> Iterator[FileWrite]:
    read = texts(git, [diff for diff in diffs if reads_lines and diff.on != "delete"])
    for done, diff in enumerate(diffs, 1):
        old, new = next(read) if reads_lines and diff.on != "delete" else ("", "")
        advance(done, len(diffs))
        yield FileWrite(diff.path, diff.on, added_lines(old, new), new)
