"""Goes through a shell call in the order that the shell would, and notes what it does."""

from __future__ import annotations

from memory_backlog.guards.activity import Activity
from memory_backlog.guards.disk import Disk
from memory_backlog.guards.shell import output, wrappers
from memory_backlog.guards.shell.budget import Limits, OutOfTime
from memory_backlog.guards.shell.command import Downstream, PipedPrograms, ShellCommand
from memory_backlog.guards.shell.effects import STDIN_NAMES, Effects
from memory_backlog.guards.shell.grammar import is_assignment, parse
from memory_backlog.guards.shell.places import Place
from memory_backlog.guards.shell.state import DECLARES, IMPOSSIBLE, Shell
from memory_backlog.guards.shell.syntax import (
    MAX_DEPTH,
    UNKNOWN,
    UNKNOWN_LINES,
    Chain,
    Compound,
    Pipeline,
    Script,
    Simple,
    Stage,
    Variable,
    Word,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.guards.shell.state import Variables

_IN_THIS_SHELL = {"eval", "source", ".", "command", "builtin", "time"}  # so a `cd` behind them lasts
_HIDE_THE_STATUS = {"fd", "find", "git", "parallel", "script", "setsid", "trap", "watch", "xargs"}  # of what they run
_WORD_BREAK = "\0"  # no argument can hold it


def read_call(text: str, folder: str, disk: Disk) -> Activity:
    """What the shell command `text` would do if it started in `folder`. Nothing is run, and nothing is written."""
    walk = _Walk(disk)
    shell = Shell(walk.effects.places.start(folder))
    try:
        walk.script(parse(text, 0, walk.limits), shell, "", None)
        is_whole = not (walk.limits.are_exceeded or walk.effects.scratch.is_overdrawn)
    except (OutOfTime, MemoryError):  # what was read so far can still be judged
        is_whole = False
    for command in walk.commands:
        command.is_vouched_for = bool(shell.vouched_at_end >> command.number & 1)
    activity = Activity(walk.commands, walk.effects.scratch.writes, walk.effects.messages)
    activity.is_cut_short = not is_whole
    return activity


class _Walk:
    """Each step takes the known text of standard input, and returns the known text of standard output."""

    def __init__(self, disk: Disk) -> None:
        self.commands: list[ShellCommand] = []
        self.effects = Effects(disk)
        self.limits = Limits()
        self._scratch = self.effects.scratch
        self._depth = 0
        self._being_read: list[str] = []

    def script(self, script: Script, shell: Shell, stdin: str, pipe: Downstream | None) -> str:
        self._depth += 1
        printed, passed_at_start = [], shell.passed
        for chain in script:
            if "then" in (keywords := chain.pipelines[0].keywords):
                shell.passed = shell.vouched
            elif keywords & {"else", "elif"}:
                shell.passed = passed_at_start
            printed.append(self._chain(chain, shell, stdin, pipe))
        self._depth -= 1
        return "".join(printed)

    def _chain(self, chain: Chain, shell: Shell, stdin: str, pipe: Downstream | None) -> str:
        printed, passed_at_start = [], shell.passed
        variables = shell.variables
        for operator, pipeline in zip(["", *chain.operators], chain.pipelines, strict=True):
            passed, vouched = shell.passed, shell.vouched
            if operator:  # what is set from here on may not be, so it is known only to what is joined to it by `&&`
                shell.variables = dict(shell.variables) if operator == "&&" else _agreed(variables, shell.variables)
                shell.passed, shell.vouched = (vouched, vouched) if operator == "&&" else (passed_at_start, IMPOSSIBLE)
            is_exempt = "errexit" in shell.options and (pipeline.is_negated or pipeline is not chain.pipelines[-1])
            shell.options -= {"errexit"} if is_exempt else set()
            printed.append(self._pipeline(pipeline, shell, stdin, pipe))
            if is_exempt:
                shell.options.add("errexit")
            elif "errexit" in shell.options:
                shell.passed = shell.vouched
            if operator == "&&":
                shell.passed &= passed
            elif operator == "||":
                shell.passed, shell.vouched = shell.passed & vouched, shell.vouched & vouched
                shell.variables = _agreed(variables, shell.variables)
        if chain.operators:
            shell.variables = _agreed(variables, shell.variables)
        return "".join(printed)

    def _pipeline(self, pipeline: Pipeline, shell: Shell, stdin: str, outer: Downstream | None) -> str:
        first_command, first_write = len(self.commands), len(self._scratch.writes)
        if len(pipeline.stages) == 1:
            stdin = self._stage(pipeline.stages[0], shell, stdin, outer)
        else:
            programs, vouched = PipedPrograms(), 0
            for index, stage in enumerate(pipeline.stages):
                stdin = self._stage(stage, child := shell.subshell(), stdin, Downstream(programs, index, outer))
                vouched = child.vouched_at_end | (vouched if "pipefail" in shell.options else 0)
            shell.vouched = vouched
        if pipeline.is_negated:
            shell.vouched = shell.passed
        for write in self._scratch.writes[first_write:]:  # `make test | tee log` writes nothing after the tests
            write.number = first_command if write.number is None else write.number
        return stdin

    def _stage(self, stage: Stage, shell: Shell, stdin: str, pipe: Downstream | None) -> str:
        folder = shell.place.folder
        redirects = [(one, " ".join(self._expand(one.target, shell, stdin))) for one in stage.redirects]
        stdin = self.effects.redirected_input(redirects, folder, stdin)
        if isinstance(stage, Compound):
            printed = self._compound(stage, shell, stdin, pipe)
        else:
            printed = self._simple(stage, shell, stdin, pipe)
        return self.effects.redirected_output(redirects, folder, printed)

    def _compound(self, compound: Compound, shell: Shell, stdin: str, pipe: Downstream | None) -> str:
        if compound.kind == "group":
            return self.script(compound.body, shell, stdin, pipe)
        if compound.kind == "branch":
            passed, was_in_branch, shell.is_in_branch = shell.passed, shell.is_in_branch, True
            shell.variables.pop(compound.variable, None)
            printed = self.script(compound.body, shell, stdin, pipe)
            shell.passed, shell.vouched, shell.is_in_branch = passed, passed, was_in_branch
            return printed
        child = shell.subshell()
        if compound.kind == "function":  # it runs later, when the variables may hold something else
            child.variables = {}
        printed = self.script(compound.body, child, stdin, pipe)
        shell.vouched = child.vouched_at_end if compound.kind == "subshell" else shell.passed
        return printed

    def _simple(self, simple: Simple, shell: Shell, stdin: str, pipe: Downstream | None) -> str:
        for word in simple.preamble:
            self._expand(word, shell, stdin)
        assignments = [text for word in simple.assignments for text in self._expand(word, shell, stdin, splits=False)]
        words: list[str] = []
        for word in simple.words:
            words += self._expand(word, shell, stdin, splits=not (words and words[0] in DECLARES))
        if not words and [redirect.operator for redirect in simple.redirects] == ["<"]:
            words = ["cat"]  # `$(< file)` is short for `$(cat < file)`
        if words[1:] == [UNKNOWN] and words[0] in ("exit", "return"):
            shell.vouched = shell.vouched_by(simple.words[-1].variable)
        if words:
            return self._run(words, assignments, shell, stdin, pipe)
        for word, assignment in zip(simple.assignments, assignments, strict=False):
            shell.assign(assignment)
            if word.variable == "?" and (name := assignment.removesuffix(f"={UNKNOWN}")).isidentifier():
                shell.keep_status(name)
        shell.vouched = shell.passed
        return ""

    def _expand(self, word: Word, shell: Shell, stdin: str, splits: bool = True) -> list[str]:
        """The arguments that a word becomes. The commands inside it are run on the way."""
        pieces, is_split = [], False
        for part in word.parts:
            if isinstance(part, str):
                pieces.append(part)
                continue
            if isinstance(part, Variable):
                value = shell.value_of(part.name)
                printed = value = value if self.limits.rereading.spend(len(value)) else UNKNOWN
            else:
                printed = self.script(part.script, shell.subshell(), stdin, None)
                value = printed.rstrip("\n")
            if part.use == "file":
                pieces.append(self._scratch.keep(printed))
            elif part.use == "words" and splits:
                is_split = True
                pieces.append(_WORD_BREAK.join(value.split()) if self.limits.rereading.spend(len(value)) else UNKNOWN)
            elif part.use != "nothing":
                pieces.append(value)
        text = "".join(pieces)
        fields = [field for field in text.split(_WORD_BREAK) if field] if is_split else [text]
        if word.has_braces and splits and self.limits.pieces.left:
            fields = [one for field in fields for one in output.alternatives(field)]
        return fields if len(fields) < 2 or self.limits.pieces.spend(len(fields)) else [UNKNOWN]

    def _run(self, words: list[str], assignments: list[str], shell: Shell, stdin: str, pipe: Downstream | None) -> str:
        if not (self.limits.commands.spend(1) and self.limits.rereading.spend(len(shell.environment))):
            return UNKNOWN_LINES
        command = ShellCommand(words, stdin, pipe)
        command.environment = shell.environment | dict(word.partition("=")[::2] for word in assignments)
        command.number, command.passed_before, command.wrapper = len(self.commands), shell.passed, shell.wrapper
        place = self.effects.locate(command, shell.place, stdin)
        vouched_before, shell.vouched = shell.vouched, shell.passed
        if self.effects.is_thrown_away(command, place):
            return UNKNOWN_LINES
        self.commands.append(command)
        shell.vouched |= 1 << command.number
        if pipe:
            pipe.add(command.program)
        shell.run_builtin(command, self.effects.places, vouched_before)
        self.effects.note(command, place, stdin)
        if launches := self._launches(command, place, stdin):
            return "".join([self._launch(launch, command, shell, place, stdin) for launch in launches])
        return self.effects.printed(command, place, stdin)

    def _launches(self, command: ShellCommand, place: Place, stdin: str) -> list[wrappers.Launch]:
        """What the command runs in turn. A script file counts only if the call itself wrote it."""
        is_shell = command.family in wrappers.SHELLS or command.family in ("source", ".")
        name = wrappers.script_file(command.arguments) if is_shell else command.typed if "/" in command.typed else None
        if name in STDIN_NAMES:
            return [wrappers.Launch(stdin, keeps_stdin=False)]
        if name and (path := self._scratch.resolve(place.folder, name)) and self._scratch.was_written(path):
            text = self._scratch.text(path)
            if is_shell or not text.startswith("#!") or "sh" in text.partition("\n")[0]:
                return [wrappers.Launch(text)]
        if command.family == "xargs" and not self.limits.rereading.spend(len(stdin)):
            stdin = UNKNOWN
        return wrappers.launches(command.arguments, stdin) if command.family in wrappers.WRAPPERS else []

    def _launch(self, launch: wrappers.Launch, wrapper: ShellCommand, outer: Shell, place: Place, stdin: str) -> str:
        what = launch.command
        self.limits.is_too_deep |= self._depth >= MAX_DEPTH
        if self._depth >= MAX_DEPTH or what in self._being_read or not self.limits.rereading.spend(len(what)):
            return UNKNOWN_LINES
        shell = outer if wrapper.family in _IN_THIS_SHELL else outer.process(wrapper, place)
        for name in launch.folders:
            shell.place = self.effects.places.go(shell.place, name)
        stdin = stdin if launch.keeps_stdin else ""
        outer_wrapper, shell.wrapper, vouched = shell.wrapper, wrapper, outer.vouched
        if isinstance(what, str):
            shell.set_options(wrapper.words if wrapper.family in wrappers.SHELLS else [])
            self._being_read.append(what)  # a script that runs itself does nothing new
            printed = self.script(parse(what, self._depth, self.limits), shell, stdin, wrapper.pipe)
            self._being_read.pop()
        else:
            own = wrapper.words[: len(wrapper.words) - len(what)]
            self._depth += 1
            inherited = wrapper.environment if shell is outer else shell.environment
            assignments = [f"{name}={value}" for name, value in inherited.items()]
            printed = self._run(what, assignments + list(filter(is_assignment, own)), shell, stdin, wrapper.pipe)
            self._depth -= 1
        shell.wrapper = outer_wrapper
        outer.vouched = vouched if wrapper.family in _HIDE_THE_STATUS else vouched | shell.vouched_at_end
        return printed


def _agreed(before: Variables, after: Variables) -> Variables:
    """The variables at a point that is reached whether or not the commands between ran."""
    return {name: value if before.get(name) == value else UNKNOWN for name, value in after.items()}
