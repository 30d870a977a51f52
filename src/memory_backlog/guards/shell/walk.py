"""Goes through a shell call in the order that the shell would, and notes what it does."""

from __future__ import annotations

from memory_backlog.guards.activity import Activity, CommitMessage
from memory_backlog.guards.disk import Disk
from memory_backlog.guards.shell import git, output, wrappers
from memory_backlog.guards.shell.budget import Budget
from memory_backlog.guards.shell.command import Downstream, PipedPrograms, ShellCommand
from memory_backlog.guards.shell.grammar import parse
from memory_backlog.guards.shell.places import Place, Places
from memory_backlog.guards.shell.scratch import Scratch
from memory_backlog.guards.shell.syntax import (
    MAX_DEPTH,
    UNKNOWN,
    UNKNOWN_LINES,
    Compound,
    Pipeline,
    Redirect,
    Script,
    Stage,
    Word,
)

_WRITERS = {"cp", "mkdir", "mv", "rm", "sed", "tee", "touch"}
_SILENT = {"cd", "pushd", "popd", "set", "export", "true", ":"}
_IN_THIS_SHELL = {"eval", "source", ".", "command", "builtin", "time"}  # so a `cd` behind them lasts
_PRINT_THE_BRANCH = ("branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD")
_STDIN_NAMES = ("-", "/dev/stdin")
_WORD_BREAK = "\0"  # no argument can hold it


def read_call(text: str, folder: str, disk: Disk) -> Activity:
    """What the shell command `text` would do if it started in `folder`. Nothing is run, and nothing is written."""
    walk = _Walk(disk)
    walk.script(parse(text, 0, walk.rereading), _Shell(walk.places.start(folder)), "", None)
    return Activity(walk.commands, walk.scratch.writes, walk.messages)


class _Shell:
    """The state that a subshell gets a copy of."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.previous = Place(None, place.root)  # for `cd -`
        self.pushed: list[Place] = []  # for `popd`


class _Walk:
    """Each step takes the known text of standard input, and returns the known text of standard output."""

    def __init__(self, disk: Disk) -> None:
        self.commands: list[ShellCommand] = []
        self.messages: list[CommitMessage] = []
        self.scratch = Scratch(disk)
        self.places = Places(self.scratch)
        self._depth = 0
        self.rereading = Budget(1 << 21)  # the characters or words that are read again, as behind a wrapper

    def script(self, script: Script, shell: _Shell, stdin: str, pipe: Downstream | None) -> str:
        self._depth += 1
        printed = [self._pipeline(pipeline, shell, stdin, pipe) for pipeline in script]
        self._depth -= 1
        return "".join(printed)

    def _pipeline(self, pipeline: Pipeline, shell: _Shell, stdin: str, outer: Downstream | None) -> str:
        if len(pipeline) == 1:
            return self._stage(pipeline[0], shell, stdin, outer)
        programs = PipedPrograms()
        for index, stage in enumerate(pipeline):
            stdin = self._stage(stage, _Shell(shell.place), stdin, Downstream(programs, index, outer))
        return stdin

    def _stage(self, stage: Stage, shell: _Shell, stdin: str, pipe: Downstream | None) -> str:
        folder = shell.place.folder
        redirects = [(one, " ".join(self._expand(one.target, shell, stdin))) for one in stage.redirects]
        stdin = self._redirected_input(redirects, folder, stdin)
        if isinstance(stage, Compound):
            printed = self.script(stage.body, _Shell(shell.place) if stage.is_subshell else shell, stdin, pipe)
        else:
            for word in stage.preamble:
                self._expand(word, shell, stdin)
            words = [text for word in stage.words for text in self._expand(word, shell, stdin)]
            if not words and [redirect.operator for redirect in stage.redirects] == ["<"]:
                words = ["cat"]  # `$(< file)` is short for `$(cat < file)`
            printed = self._run(words, shell, stdin, pipe) if words else ""
        return self._redirected_output(redirects, folder, printed)

    def _expand(self, word: Word, shell: _Shell, stdin: str) -> list[str]:
        """The arguments that a word becomes. The commands inside it are run on the way."""
        pieces, is_split = [], False
        for part in word.parts:
            if isinstance(part, str):
                pieces.append(part)
                continue
            printed = self.script(part.script, _Shell(shell.place), stdin, None)
            if part.use == "text":
                pieces.append(printed.rstrip("\n"))
            elif part.use == "file":
                pieces.append(self.scratch.keep(printed))
            elif part.use == "words":
                is_split = True
                pieces.append(_WORD_BREAK.join(printed.split()) if self.rereading.spend(len(printed)) else UNKNOWN)
        text = "".join(pieces)
        if is_split:
            return [field for field in text.split(_WORD_BREAK) if field]
        return output.alternatives(text) if word.has_braces else [text]

    def _redirected_input(self, redirects: list[tuple[Redirect, str]], folder: str | None, stdin: str) -> str:
        for redirect, target in redirects:
            if redirect.descriptor == "0" and redirect.operator.startswith("<<"):
                stdin = target + "\n" if redirect.operator == "<<<" else target
            elif redirect.descriptor == "0":
                stdin = self._read(target, folder, stdin)
        return stdin

    def _redirected_output(self, redirects: list[tuple[Redirect, str]], folder: str | None, printed: str) -> str:
        """Writes the redirections' files. The last one of standard output gets the text, and nothing is passed on."""
        for redirect, target in reversed(redirects):
            if redirect.operator.startswith("<"):
                continue
            text = ""
            if redirect.descriptor == "1":
                text, printed = printed, ""
            is_descriptor = redirect.operator == ">&" and (target.isdigit() or target == "-")
            if not is_descriptor and target != "/dev/null" and (path := self.scratch.resolve(folder, target)):
                self.scratch.write(path, text, append=redirect.operator.endswith(">>"))
        return printed

    def _run(self, words: list[str], shell: _Shell, stdin: str, pipe: Downstream | None) -> str:
        command = ShellCommand(words, stdin, pipe)
        place = shell.place
        if command.family == "git":
            for name in command.arguments.values("-C", among=command.arguments.before_operand(0)):
                place = self.places.go(place, name or ".")
        command.folder, command.branch = place.folder, self.places.branch(place)
        if command.family == "gh" or any(word.startswith("--body-file") for word in words):
            from memory_backlog.guards.shell.sent_text import sent_text

            command.inputs += sent_text(command.arguments, lambda name: self._read(name, place.folder, stdin))
        self.commands.append(command)
        if pipe:
            pipe.add(command.program)
        self._note_effects(command, shell, place, stdin)
        if launches := self._launches(command, words[0], place, stdin):
            inner = shell if command.family in _IN_THIS_SHELL else _Shell(place)
            return "".join([self._launch(launch, inner, stdin, pipe) for launch in launches])
        return self._printed(command, place, stdin)

    def _note_effects(self, command: ShellCommand, shell: _Shell, place: Place, stdin: str) -> None:
        family = command.family
        if family in (*_WRITERS, "git", "gh") and command.arguments.shows_help:
            return
        subcommand = command.arguments.operand(0) if family in ("git", "gh") else ""
        if family in ("cd", "pushd", "popd"):
            self._change_folder(command, shell)
        elif family in _WRITERS or (family == "git" and subcommand in ("mv", "rm")):
            from memory_backlog.guards.shell import writes

            writes.apply(command.arguments, place.folder, stdin, self.scratch)
        elif family == "gh" and subcommand == "pr" and command.arguments.operand(1) == "checkout":
            self.places.switch(place, UNKNOWN)
        elif family != "git":
            return
        elif subcommand == "commit":
            if text := git.commit_message(command.arguments, lambda name: self._read(name, place.folder, stdin)):
                self.messages.append(CommitMessage(text, place.folder))
        elif subcommand in ("checkout", "switch", "branch", "rebase", "stash"):
            if branch := git.switched_to(command.arguments, lambda name: self.places.is_path(place, name)):
                self.places.switch(place, branch)
        elif subcommand == "worktree" and (worktree := git.added_worktree(command.arguments)):
            self.places.add_worktree(place, *worktree)

    def _change_folder(self, command: ShellCommand, shell: _Shell) -> None:
        name = command.arguments.operand(0) if command.arguments.operands else "~"
        if command.family == "popd":
            place = shell.pushed.pop() if shell.pushed else shell.place
        else:
            place = shell.previous if name == "-" else self.places.go(shell.place, name or ".")
        if command.family == "pushd":
            shell.pushed.append(shell.place)
        shell.previous, shell.place = shell.place, place

    def _launches(self, command: ShellCommand, typed: str, place: Place, stdin: str) -> list[wrappers.Launch]:
        """What the command runs in turn. A script file counts only if the call itself wrote it."""
        is_shell = command.family in wrappers.SHELLS or command.family in ("source", ".")
        name = wrappers.script_file(command.arguments) if is_shell else typed if "/" in typed else None
        if name in _STDIN_NAMES:
            return [wrappers.Launch(stdin, keeps_stdin=False)]
        if name and (path := self.scratch.resolve(place.folder, name)) and self.scratch.was_written(path):
            text = self.scratch.text(path)
            if is_shell or not text.startswith("#!") or "sh" in text.partition("\n")[0]:
                return [wrappers.Launch(text)]
        if command.family == "xargs" and not self.rereading.spend(len(stdin)):
            stdin = UNKNOWN
        return wrappers.launches(command.arguments, stdin) if command.family in wrappers.WRAPPERS else []

    def _launch(self, launch: wrappers.Launch, shell: _Shell, stdin: str, pipe: Downstream | None) -> str:
        if self._depth >= MAX_DEPTH or not self.rereading.spend(len(launch.command)):
            return UNKNOWN_LINES
        for name in launch.folders:
            shell.place = self.places.go(shell.place, name)
        stdin = stdin if launch.keeps_stdin else ""
        if isinstance(launch.command, str):
            return self.script(parse(launch.command, self._depth, self.rereading), shell, stdin, pipe)
        self._depth += 1
        printed = self._run(launch.command, shell, stdin, pipe)
        self._depth -= 1
        return printed

    def _printed(self, command: ShellCommand, place: Place, stdin: str) -> str:
        match command.family:
            case "echo":
                return output.echo(command.words)
            case "printf":
                return self.scratch.afford(output.printf(command.words))
            case "cat":
                names = [operand.word for operand in command.arguments.operands] or ["-"]
                return "".join([self._read(name, place.folder, stdin) for name in names])
            case "tee":
                return self.scratch.afford(stdin)
            case "git" if command.words == ["rev-parse", "--show-toplevel"] and place.folder and place.root:
                return f"{place.root}\n"
            case "git" if " ".join(command.words) in _PRINT_THE_BRANCH:
                return f"{command.branch() or UNKNOWN}\n"
            case "which" | "command" if command.words:  # `$(which npm) ci` runs npm
                return f"{UNKNOWN}/{command.words[-1]}\n"
        return "" if command.family in _SILENT else UNKNOWN_LINES

    def _read(self, name: str, folder: str | None, stdin: str) -> str:
        if name in _STDIN_NAMES:
            return self.scratch.afford(stdin)
        return "".join([self.scratch.text(path) for path in self.scratch.expand(folder, name)]) or UNKNOWN_LINES
