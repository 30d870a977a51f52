"""Where changes break the guards. `check` asks this of one change, and replay of each past commit."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from memory_backlog.git.command import Git
from memory_backlog.git.diffs import FileDiff, texts
from memory_backlog.guards.activity import Activity, CommitMessage, FileWrite, added_lines
from memory_backlog.guards.judge import Breach, Judge, allows
from memory_backlog.progress import Advance
from memory_backlog.sync.status_changes import is_a_ticks

_LINES_AT_A_TIME = 2000
"""A pattern gets one second for each call, which a sound one could exceed on a huge file."""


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
    reads_lines = any(matcher.adds for guard in judge.guards for matcher in guard.files)
    writes = _writes(git, [diff for work in works for diff in work.diffs], reads_lines, advance)
    for work in works:
        found = [
            (breach, place, message.count("\n", 0, max(0, message.find(breach.text))) + 1)
            for place, message in work.messages.items()
            if not is_a_ticks(message)  # nobody can reword those
            for breach in judge.breaches(Activity(messages=[CommitMessage(message)]))
        ]
        for diff in work.diffs:
            for write in next(writes):
                found += [(breach, diff.path, breach.line or 1) for breach in judge.breaches(Activity(writes=[write]))]
        said = "\n".join(work.messages.values())
        allowed = {name for name in {breach.guard.name for breach, *_ in found} if allows(said, name)}
        yield [Match(breach, place, line, breach.guard.name in allowed) for breach, place, line in found]


def _writes(git: Git, diffs: Sequence[FileDiff], reads_lines: bool, advance: Advance) -> Iterator[list[FileWrite]]:
    read = texts(git, [diff for diff in diffs if reads_lines and diff.on != "delete"])
    for done, diff in enumerate(diffs, 1):
        added = added_lines(diff.path, *next(read)) if reads_lines and diff.on != "delete" else []
        advance(done, len(diffs))
        starts = range(0, len(added) or 1, _LINES_AT_A_TIME)
        yield [FileWrite(diff.path, diff.on, added[start : start + _LINES_AT_A_TIME]) for start in starts]
