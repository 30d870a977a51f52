"""`[[command]]`: a simple command of a shell call."""

from __future__ import annotations

from memory_backlog.guards.globs import fits
from memory_backlog.guards.kinds.matcher import Breach, Matcher, search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

    from memory_backlog.guards.activity import Activity
    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Keys, Patterns
    from memory_backlog.guards.shell.command import ShellCommand


class CommandMatcher(Matcher):
    kind = "command"
    required = ("run",)
    example_keys = ("command", "branch")
    reads = "commands"

    def __init__(self, guard: Guard, table: Mapping[str, Any]) -> None:
        self.guard = guard
        self.run: Sequence[list[str]] = table["run"]  # each one split into words
        self.with_: Sequence[str] = table.get("with", ())
        self.without: Sequence[str] = table.get("without", ())
        self.piped_to: Sequence[str] = table.get("piped_to", ())
        self.branch: Sequence[str] = table.get("branch", ())
        self.text: Patterns = table.get("text", ())

    @staticmethod
    def keys() -> Keys:
        from memory_backlog.guards.values import pattern, run, word

        return {"run": run, "with": word, "without": word, "text": pattern, "piped_to": word, "branch": word}

    @staticmethod
    def act_out(example: Mapping[str, Any], root: str) -> Activity:
        from memory_backlog.guards.disk import NoDisk
        from memory_backlog.guards.shell.walk import read_call

        return read_call(example["command"], root, NoDisk(example.get("branch")))

    def breaches(self, activity: Activity, judge: Judge) -> Iterator[Breach]:
        for program, *words in self.run:
            for command in activity.commands_of(program):
                if self._arguments_fit(words, command) and self._surroundings_fit(command):
                    found, stuck = search(self.text, command.texts()) if self.text else ({}, [])
                    if found or not self.text:
                        yield Breach(self.guard, str(command))
                    elif stuck:
                        judge.timed_out(Breach(self.guard, str(command)))

    def _arguments_fit(self, run: list[str], command: ShellCommand) -> bool:
        arguments = command.arguments
        if (taken := arguments.positions_of(run)) is None:
            return False
        if arguments.shows_help_of(taken) and not self._names_help():
            return False
        if self.with_ and not any(arguments.has(glob, taken) for glob in self.with_):
            return False
        if self.without and arguments.has_unknown(taken):
            return False
        return not any(arguments.has(glob, taken) for glob in self.without)

    def _names_help(self) -> bool:
        return any(glob in ("-h", "-help") or glob.startswith("--help") for glob in self.with_) or any(
            "--help" in source for source, _ in self.text
        )

    def _surroundings_fit(self, command: ShellCommand) -> bool:
        if self.piped_to and not (command.pipe and any(map(command.pipe.reaches, self.piped_to))):
            return False
        if not self.branch:
            return True
        branch = command.branch()
        return branch is not None and any(fits(glob, branch) for glob in self.branch)
