"""One program that a call runs, with all that a guard can ask about it."""

from __future__ import annotations

from memory_backlog.guards.globs import fits
from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.options import family
from memory_backlog.guards.shell.syntax import UNKNOWN_LINES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class ShellCommand:
    def __init__(self, words: list[str], stdin: str, pipe: Downstream | None) -> None:
        self.typed = words[0]
        self.program = words[0].rpartition("/")[2].removesuffix(".exe")
        self.family = family(self.program)
        self.words = words[1:]
        self.inputs = [] if stdin in ("", UNKNOWN_LINES) else [stdin]  # and what `sent_text` finds
        self.stdin = stdin
        self.pipe = pipe
        self.folder: str | None = None
        self.root = ""
        """That of the checkout that it runs in, if there is a disk to tell."""
        self.branch: Callable[[], str | None] = lambda: None
        self.environment: dict[str, str] = {}
        """What the call assigns in front of it, with `env`, or with an earlier `export`."""
        self.wrapper: ShellCommand | None = None
        self.number = 0
        """Its index among the call's commands."""
        self.passed_before = 0
        """A bit for the number of each command that must have succeeded for this one to run."""
        self.is_vouched_for = False
        """Whether it must have succeeded if the whole call's exit status is 0."""
        self._shown = words
        self._arguments: Arguments | None = None

    @property
    def git_command(self) -> str:
        """Git's subcommand, or "" for another program."""
        return self.arguments.operand(0) if self.family == "git" else ""

    @property
    def makes_history(self) -> bool:
        return self.git_command in ("add", "stage", "commit")

    @property
    def wrappers(self) -> list[ShellCommand]:
        """Those that run it, the nearest first."""
        return [self.wrapper, *self.wrapper.wrappers] if self.wrapper else []

    def is_typed_as(self, glob: str) -> bool:
        return "/" in self.typed and fits(glob.removeprefix("./"), self.typed.removeprefix("./"))

    def read_as(self, words: list[str]) -> None:
        """Guards see these arguments, which mean the same as those that were typed."""
        self.words, self._arguments = words, None

    @property
    def arguments(self) -> Arguments:
        if self._arguments is None:
            self._arguments = Arguments(self.family, self.words)
        return self._arguments

    def texts(self) -> list[str]:
        """What a pattern is looked for in. The value of `--title=x` counts by itself too, so `^` can mean its start."""
        return self.words + [option.value for option in self.arguments.options if option.value] + self.inputs

    def __str__(self) -> str:
        return " ".join(self._shown)


class PipedPrograms:
    """The programs of one pipeline, each with the index of the last stage that runs it."""

    def __init__(self) -> None:
        self.stages: dict[str, int] = {}
        self._answers: dict[str, int] = {}

    def last_stage(self, glob: str) -> int:
        """The last stage that runs such a program, or -1. Every command of a long pipeline may ask, so it is kept."""
        if glob not in self._answers:
            self._answers[glob] = max((stage for name, stage in self.stages.items() if fits(glob, name)), default=-1)
        return self._answers[glob]


class Downstream:
    """Where a command's output goes: through the rest of its pipeline, and of each pipeline around that."""

    def __init__(self, programs: PipedPrograms, stage: int, outer: Downstream | None) -> None:
        self._programs = programs
        self._stage = stage
        self._outer = outer

    def add(self, program: str) -> None:
        """Notes that this stage runs the program."""
        self._programs.stages[program] = self._stage
        if self._outer:
            self._outer.add(program)

    def reaches(self, glob: str) -> bool:
        return self._programs.last_stage(glob) > self._stage or bool(self._outer and self._outer.reaches(glob))
