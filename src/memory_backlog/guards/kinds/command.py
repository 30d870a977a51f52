"""`[[command]]`: a simple command of a shell call."""

from __future__ import annotations

from memory_backlog.guards.globs import fits, is_glob
from memory_backlog.guards.kinds.matcher import HOOK, Breach, Matcher, search
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator, Mapping, Sequence
    from typing import Any

    from memory_backlog.guards.activity import Activity
    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Keys, Patterns
    from memory_backlog.guards.shell.command import ShellCommand

    Taken = tuple[int, ...]
    """The positions of the words of `run` among a command's arguments."""


class CommandMatcher(Matcher):
    kind = "command"
    required = (("run",),)
    example_keys = ("command", "branch", "exit")
    reads = "commands"
    places = (HOOK,)

    def __init__(self, guard: Guard, table: Mapping[str, Any]) -> None:
        self.guard = guard
        self.run: Sequence[list[str]] = table["run"]  # each one split into words
        self.with_: Sequence[str] = table.get("with", ())
        self.without: Sequence[str] = table.get("without", ())
        self.unless: Sequence[str] = table.get("unless", ())
        self.env: Sequence[str] = table.get("env", ())
        self.piped_to: Sequence[str] = table.get("piped_to", ())
        self.branch: Sequence[str] = table.get("branch", ())
        self.text: Patterns = table.get("text", ())
        self.lacks: Patterns = table.get("lacks", ())

    @staticmethod
    def keys() -> Keys:
        from memory_backlog.guards.values import assignment, pattern, run, word

        words = dict.fromkeys(("with", "unless", "without", "piped_to", "branch"), word)
        return {"run": run, **words, "env": assignment, "text": pattern, "lacks": pattern}

    @staticmethod
    def act_out(example: Mapping[str, Any], root: str) -> Activity:
        from memory_backlog.guards.disk import NoDisk
        from memory_backlog.guards.shell.walk import read_call

        return read_call(example["command"], root, NoDisk(example.get("branch")))

    def breaches(self, activity: Activity, judge: Judge) -> Iterator[Breach]:
        for command, _ in self.select(activity):
            if self._surroundings_fit(command) and self._texts_fit(command, judge):
                yield Breach(self.guard, str(command))

    def select(self, activity: Activity, in_any_order: Collection[str] = ()) -> Iterator[tuple[ShellCommand, Taken]]:
        """The commands for which `run`, `with`, `without` and `unless` hold. `in_any_order` names task runners."""
        for run in self.run:
            for command in activity.commands_of(run[0]):
                taken = command.arguments.positions_of(run[1:], command.family in in_any_order)
                is_spared = command.program in self.unless and is_glob(run[0])  # as `pipx` may be, of `pip*`
                if taken is not None and not is_spared and self._arguments_fit(command, taken):
                    yield command, taken

    def _arguments_fit(self, command: ShellCommand, taken: Taken) -> bool:
        arguments = command.arguments
        if arguments.shows_help_of(taken) and not self._names_help():
            return False
        if self.with_ and not any(arguments.has(glob, taken) for glob in self.with_):
            return False
        if self.without and (arguments.has_unknown(taken) or any(arguments.has(glob, taken) for glob in self.without)):
            return False
        return not any(_is_seen(item, command, taken) for item in self.unless)

    def _names_help(self) -> bool:
        return any(glob in ("-h", "-help") or glob.startswith("--help") for glob in self.with_) or any(
            "--help" in source for source, _ in self.text
        )

    def _surroundings_fit(self, command: ShellCommand) -> bool:
        if self.env and not any(_is_assigned(glob, command) for glob in self.env):
            return False
        if self.piped_to and not (command.pipe and any(map(command.pipe.reaches, self.piped_to))):
            return False
        if not self.branch:
            return True
        branch = command.branch()
        return branch is not None and any(fits(glob, branch) for glob in self.branch)

    def _texts_fit(self, command: ShellCommand, judge: Judge) -> bool:
        if not (self.text or self.lacks):
            return True
        texts = command.texts()
        if self.lacks and any(UNKNOWN in text for text in (*texts, command.stdin)):
            return False
        (found, stuck), (present, stuck_too) = search(self.text, texts), search(self.lacks, texts)
        if not present and ((stuck and not found) or stuck_too):
            judge.timed_out(Breach(self.guard, str(command)))
        return bool(found or not self.text) and not (present or stuck_too)


def _is_seen(item: str, command: ShellCommand, taken: Taken) -> bool:
    """Whether an item of `unless` is an argument, an assignment, a wrapper, or the program as it was typed."""
    unknown = [operand.position for operand in command.arguments.operands if operand.word == UNKNOWN]
    return (
        command.arguments.has(item, (*taken, *unknown))
        or ("=" in item and _is_assigned(item, command))
        or any(_is_wrapper(item, wrapper) for wrapper in command.wrappers)
        or ("/" in item and command.is_typed_as(item))
    )


def _is_assigned(glob: str, command: ShellCommand) -> bool:
    return any(fits(glob, f"{name}={value}") for name, value in command.environment.items())


def _is_wrapper(item: str, wrapper: ShellCommand) -> bool:
    """`item` is such as `uv run` or `python -m`. A glob alone, such as `[!-]*`, is about arguments."""
    program, *words = item.split()
    if is_glob(program[:1]) or not (fits(program, wrapper.program) or program == wrapper.family):
        return wrapper.is_typed_as(program) if "/" in program else False
    taken = wrapper.arguments.positions_of([word for word in words if not word.startswith("-")])
    return taken is not None and all(wrapper.arguments.has(word, taken) for word in words if word.startswith("-"))
