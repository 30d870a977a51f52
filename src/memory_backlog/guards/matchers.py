"""The three kinds of matcher: `[[command]]`, `[[file]]` and `[[commit]]`. A matcher holds if all of its keys do."""

from __future__ import annotations

from memory_backlog.guards.globs import fits
from memory_backlog.guards.patterns import Pattern
from memory_backlog.guards.shell.options import FORWARDS_OPTIONS
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from memory_backlog.guards.shell.arguments import Arguments, Option
    from memory_backlog.guards.shell.command import ShellCommand


class CommandMatcher:
    def __init__(self, table: dict[str, Any]) -> None:
        self.run: list[list[str]] = table["run"]  # each one split into words
        self.with_: Sequence[str] = table.get("with", ())
        self.without: Sequence[str] = table.get("without", ())
        self.piped_to: Sequence[str] = table.get("piped_to", ())
        self.branch: Sequence[str] = table.get("branch", ())
        self.text: Sequence[tuple[str, str]] = table.get("text", ())

    def select(self, by_program: dict[str, list[ShellCommand]]) -> list[ShellCommand]:
        """The commands that the matcher holds for."""
        found = [
            command
            for program, *words in self.run
            for name, commands in by_program.items()
            if fits(program, name)
            for command in commands
            if self._arguments_fit(words, command.arguments) and self._surroundings_fit(command)
        ]
        if found and self.text:
            texts = list({text for command in found for text in _texts(command)})
            hits = {texts[index] for index in _search(self.text, texts)}
            found = [command for command in found if not hits.isdisjoint(_texts(command))]
        return list(dict.fromkeys(found))

    def _arguments_fit(self, run: list[str], arguments: Arguments) -> bool:
        taken = _positions_of(run, arguments)
        if taken is None:
            return False
        first = taken[0] if taken and arguments.family == "git" else 0  # git's own options come before its subcommand
        options = [option for option in arguments.options if option.position >= first]
        operands = [operand.word for operand in arguments.operands if operand.position not in taken]
        if self.with_ and not any(_is_among(glob, arguments, options, operands) for glob in self.with_):
            return False
        if self.without and any(UNKNOWN in word for word in (*operands, *(option.name for option in options))):
            return False
        return not any(_is_among(glob, arguments, options, operands) for glob in self.without)

    def _surroundings_fit(self, command: ShellCommand) -> bool:
        if self.piped_to and not (command.pipe and any(map(command.pipe.reaches, self.piped_to))):
            return False
        if not self.branch:
            return True
        branch = command.branch()
        return branch is not None and any(fits(glob, branch) for glob in self.branch)


class FileMatcher:
    def __init__(self, table: dict[str, Any]) -> None:
        self.paths: Sequence[tuple[str, str, bool]] = table.get("paths", ())  # a pattern, its clue, and False for `!`
        self.on: Sequence[str] = table.get("on", ("create", "change", "delete"))
        self.adds: Sequence[tuple[str, str]] = table.get("adds", ())

    def covers(self, path: str, on: str) -> bool:
        """Whether `paths` and `on` hold. As in a .gitignore, the last pattern that fits the path decides."""
        if on not in self.on:
            return False
        for source, clue, includes in reversed(self.paths):
            if clue in path:
                import re

                if re.search(source, path):
                    return includes
        return not self.paths

    def lines(self, added: list[tuple[int, str]]) -> list[tuple[int, str]]:
        """The added lines in which `adds` is found."""
        return [added[index] for index in sorted(_search(self.adds, [line for _, line in added]))]


class CommitMatcher:
    def __init__(self, table: dict[str, Any]) -> None:
        self.text: Sequence[tuple[str, str]] = table["text"]

    def line(self, message: str) -> str | None:
        """The line of the message in which `text` is found. Nothing is found in a subject that git has yet to write."""
        found = _search(self.text, [message], start=1 if message.startswith(UNKNOWN) else 0)
        return message.split("\n")[message.count("\n", 0, found[0])] if found else None


def _search(patterns: Sequence[tuple[str, str]], texts: list[str], start: int = 0) -> dict[int, int]:
    """Where one of the patterns is found, by the index of the text."""
    return dict(hit for source, clue in patterns for hit in Pattern(source, clue).search(texts, start))


def _texts(command: ShellCommand) -> list[str]:
    """What `text` is looked for in. The value of `--title=x` counts by itself too, so that `^` can mean its start."""
    values = [option.value for option in command.arguments.options if option.value]
    return command.words + values + command.inputs


def _positions_of(run: list[str], arguments: Arguments) -> tuple[int, ...] | None:
    """Where the words of `run` stand as the first operands, or None. A doubtful operand is passed over if need be."""
    starts: dict[int, tuple[int, ...]] = {0: ()}  # by the number of words found so far
    for operand in arguments.operands:
        if len(run) in starts or not starts:
            break
        longer = {count + 1: (*at, operand.position) for count, at in starts.items() if fits(run[count], operand.word)}
        starts = starts | longer if operand.is_doubtful else longer
    return starts.get(len(run))


def _is_among(glob: str, arguments: Arguments, options: list[Option], operands: list[str]) -> bool:
    """Whether an item of `with` or `without` is among the arguments. One that starts with a dash names an option."""
    typed = {arguments.words[option.position] for option in options}
    if not glob.startswith("-") or glob == "-":
        return any(fits(glob, word) for word in (*operands, *typed))
    if arguments.family in FORWARDS_OPTIONS and any(fits(glob, word) for word in operands):
        return True
    name = glob.replace("=", " ").partition(" ")[0]
    if name == glob:
        return any(fits(glob, word) for word in (*typed, *(option.name for option in options)))
    separator, wanted = glob[len(name)], glob[len(name) + 1 :]
    may_guess = separator == " " or not arguments.is_known
    values = [one.guess if one.value is None and may_guess else one.value for one in options if fits(name, one.name)]
    return any(value is not None and fits(wanted, value) for value in values)
