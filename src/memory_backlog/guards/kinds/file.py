"""`[[file]]`: a file that is created, changed or deleted, and the lines that it gains."""

from __future__ import annotations

import os

from memory_backlog.guards.activity import Activity, FileWrite, added_lines, path_from
from memory_backlog.guards.globs import covers, names
from memory_backlog.guards.kinds.matcher import COMMIT, PLACES, PULL_REQUEST, Breach, Matcher, search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping, Sequence
    from typing import Any

    from memory_backlog.guards.globs import Paths
    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Keys, Patterns


class FileMatcher(Matcher):
    kind = "file"
    required = (("paths", "adds"),)
    example_keys = ("path", "adds", "on")

    def __init__(self, guard: Guard, table: Mapping[str, Any]) -> None:
        self.guard = guard
        self.paths: Paths = table.get("paths", ())
        self.on: Sequence[str] = table.get("on", ("create", "change", "delete"))
        self.adds: Patterns = table.get("adds", ())
        self.unless_changed: Paths = table.get("unless_changed", ())
        self.places = (COMMIT, PULL_REQUEST) if self.unless_changed else PLACES  # it needs a whole change
        self.reads = "lines" if self.adds else "paths"

    @staticmethod
    def keys() -> Keys:
        from memory_backlog.guards.values import event, path, pattern

        return {"paths": path, "on": event, "adds": pattern, "unless_changed": path}

    @staticmethod
    def act_out(example: Mapping[str, Any], root: str) -> Activity:
        path, text = os.path.normpath(os.path.join(root, example["path"])), example.get("adds", "")
        return Activity(writes=[FileWrite(path, example.get("on", "change"), added_lines("", text), text)])

    def breaches(self, activity: Activity, judge: Judge) -> Iterator[Breach]:
        found: list[tuple[FileWrite, list[Breach]]] = []
        for write in activity.writes:
            path = write.path_from(judge.root)
            if path and self.covers(path, write.on):
                breaches = self._in_lines(path, write, judge) if self.adds else [Breach(self.guard, path, path)]
                found += [(write, breaches)] if breaches and not judge.is_exempt(path) else []
        if not found or (self.unless_changed and self._is_excused(activity)):
            return
        # An ignored file is none of the project's, unless the call or one of our patterns names it.
        ignored = judge.disk.ignored(write.path for write, _ in found if not (self.paths and write.is_named))
        for write, breaches in found:
            yield from breaches if write.path not in ignored or names(self.paths, ignored[write.path]) else ()

    def _is_excused(self, activity: Activity) -> bool:
        return activity.changed is None or any(covers(self.unless_changed, path) for path in activity.changed)

    def covers(self, path: str, on: str) -> bool:
        return on in self.on and covers(self.paths, path)

    def likely_lines(self, writes: Sequence[FileWrite]) -> Iterable[str]:
        covered = {file for file in {(write.path, write.on) for write in writes} if self.adds and self.covers(*file)}
        lines = list({line for write in writes if (write.path, write.on) in covered for _, line in write.added})
        found, stuck = search(self.adds, lines)
        return lines if stuck else [lines[index] for index in found]

    def _in_lines(self, path: str, write: FileWrite, judge: Judge) -> list[Breach]:
        added = write.added
        found, stuck = search(self.adds, [line for _, line in added])
        if not (found or stuck) or judge.is_exempt(path):
            return []
        exempt = judge.exemptions.lines(path, write.text) if judge.exemptions else range(0)

        def is_copied(line: str) -> bool:
            """From a file that we cover too. Copied from elsewhere, the line is new to the rule's files."""
            origins = (path_from(judge.root, origin) for origin in write.origins(line))
            return any(origin and covers(self.paths, origin) for origin in origins)

        def unexcused(indexes: list[int]) -> list[Breach]:
            lines = (added[index] for index in indexes if added[index][0] not in exempt)
            new = [(at, line) for at, line in lines if not allows(line, self.guard.name) and not is_copied(line)]
            return [Breach(self.guard, line, path, at) for at, line in new]

        for breach in unexcused(stuck):
            judge.timed_out(breach)
        return unexcused(sorted(found))


def allows(text: str, name: str) -> bool:
    """Whether the text holds `memory-backlog: allow <name>`, and not just the start of a longer name."""
    for rest in text.split(f"memory-backlog: allow {name}")[1:]:
        following = rest[:4].lstrip("-_.")[:1]  # so `a.`, and the `a-->` of an HTML comment, still end the name `a`
        if not following.isalnum():
            return True
    return False
