"""Where changes break the guards. `check` asks this of one change, and replay of each past commit."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from memory_backlog.check.exemptions import Exemptions
from memory_backlog.config.project import Project
from memory_backlog.git.command import Git
from memory_backlog.git.diffs import FileDiff, texts, with_copies
from memory_backlog.guards.activity import Activity, CommitMessage, FileWrite, each_added_line
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds.matcher import Breach
from memory_backlog.progress import Advance
from memory_backlog.sync.status_changes import is_a_ticks

_LINES_AT_A_TIME = 50_000
"""All the lines of a huge file would take many times its size in memory."""
_TEXT_AT_A_TIME = 2 << 20


class Work(NamedTuple):
    """What is judged together: one commit, or all the commits of a pull request."""

    start: str | None
    """The commit that it changes. None if there was none."""
    messages: Mapping[str, str]
    """Each commit message, by the place where it is reported."""
    diffs: Sequence[FileDiff]

    def allows(self, guard: Guard) -> bool:
        """Whether a message makes an exception. A sentence that only mentions the words makes none."""
        return any(allow_line(guard) in map(str.strip, message.split("\n")) for message in self.messages.values())


class Match(NamedTuple):
    work: Work
    breach: Breach
    place: str
    line: int
    on: str | None
    """What is done to the file. None for a commit message."""
    is_timeout: bool
    """Whether a pattern ran out of time here, so that nobody knows if it matches."""


class _File(NamedTuple):
    work: Work
    changed: set[str]
    """All the paths of its work."""
    write: FileWrite


def allow_line(guard: Guard) -> str:
    return f"memory-backlog: allow {guard.name}"


class ChangeJudge:
    def __init__(self, project: Project, guards: Sequence[Guard], places: Collection[str]) -> None:
        root, self._git = str(project.root), Git(project.root)
        exemptions = Exemptions(root, project.mirror_dir)
        self._of_messages = Judge([one for one in guards if one.reads("messages")], root, exemptions, places)
        self._of_files = Judge([one for one in guards if one.reads("paths", "lines")], root, exemptions, places)
        self.file_guards = self._of_files.guards
        self._reads_of = cache(self._of_files.reads_of)

    def reads(self, diff: FileDiff) -> bool:
        """Whether a guard needs this file's text."""
        return diff.on != "delete" and "lines" in self._reads_of(diff.path, diff.on)

    def matches(self, works: Sequence[Work], advance: Advance) -> Iterator[Match]:
        """Each work follows the one before it. The matches come in no order, and progress is in files."""
        for work in works:
            for place, message in work.messages.items():
                if not is_a_ticks(message):  # nobody can reword those
                    for breach, is_timeout in _judged(self._of_messages, Activity(messages=[CommitMessage(message)])):
                        line = message.count("\n", 0, max(0, message.find(breach.text))) + 1
                        yield Match(work, breach, place, line, None, is_timeout)
        for batch in _batches(self._files(works, advance)) if self.file_guards else ():
            likely = self._of_files.likely_lines([file.write for file in batch])
            for work, changed, write in batch:
                added = [(number, line) for number, line in write.added if line in likely]
                if added or "paths" in self._reads_of(write.path, write.on):
                    likely_write = FileWrite(write.path, write.on, added, write.text, origins=write.origins)
                    activity = Activity(writes=[likely_write], changed=changed)
                    for breach, is_timeout in _judged(self._of_files, activity):
                        yield Match(work, breach, write.path, breach.line or 1, write.on, is_timeout)

    def _files(self, works: Sequence[Work], advance: Advance) -> Iterator[_File]:
        changes = [work.diffs for work in works]
        if any(diff.on == "create" and self.reads(diff) for diffs in changes for diff in diffs):
            changes = list(with_copies(self._git, works[0].start, changes))
        files = []
        for work, diffs in zip(works, changes, strict=True):
            changed = {diff.path for diff in diffs}
            files += [(diff, work, changed) for diff in diffs if self._reads_of(diff.path, diff.on)]
        files.sort(key=lambda file: file[0].path)  # git stores the versions of one file as changes to each other
        read = texts(self._git, [diff for diff, *_ in files if self.reads(diff)])
        for done, (diff, work, changed) in enumerate(files, 1):
            old, new = next(read) if self.reads(diff) else ("", "")
            copied_from = diff.copied_from if "\n" in new.strip() else ()  # two files of one line are alike by chance
            added, count = each_added_line(old, new), _LINES_AT_A_TIME
            while count == _LINES_AT_A_TIME:
                write = FileWrite(
                    diff.path, diff.on, islice(added, _LINES_AT_A_TIME), new, origins=_always(copied_from)
                )
                count = len(write.added)
                yield _File(work, changed, write)
            advance(done, len(files))


def _always(origins: Collection[str]) -> Callable[[str], Collection[str]]:
    return lambda line: origins


def _batches(files: Iterable[_File]) -> Iterator[list[_File]]:
    batch, size = [], 0
    for file in files:
        batch.append(file)
        size += len(file.write.text)
        if size > _TEXT_AT_A_TIME:
            yield batch
            batch, size = [], 0
    yield batch


def _judged(judge: Judge, activity: Activity) -> list[tuple[Breach, bool]]:
    """The matches, and then the places where a pattern ran out of time."""
    earlier = len(judge.timeouts)
    found = [(breach, False) for breach in judge.breaches(activity)]
    return found + [(place, True) for place in judge.timeouts[earlier:]]
