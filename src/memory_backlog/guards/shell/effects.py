"""What one command does outside its shell: where it acts, what it prints, and what it does to files and to git."""

from __future__ import annotations

from memory_backlog.guards.activity import CommitMessage
from memory_backlog.guards.shell import git, output
from memory_backlog.guards.shell.places import Place, Places
from memory_backlog.guards.shell.scratch import Scratch
from memory_backlog.guards.shell.syntax import UNKNOWN, UNKNOWN_LINES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.guards.disk import Disk
    from memory_backlog.guards.shell.command import ShellCommand
    from memory_backlog.guards.shell.syntax import Redirect

STDIN_NAMES = ("-", "/dev/stdin")

_WRITERS = {"cp", "mkdir", "mv", "rm", "sed", "tee", "touch", "unlink"}
_SILENT = {"cd", "pushd", "popd", "set", "export", "true", ":"}
_PRINT_THE_BRANCH = ("branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD")
# With these options, a program acts as if it had been started in another folder.
_FOLDER_OPTIONS = {
    **dict.fromkeys(("git", "go", "cargo", "ninja"), ("-C",)),
    **dict.fromkeys(("make", "poetry"), ("-C", "--directory")),
    **dict.fromkeys(("yarn", "bun"), ("--cwd",)),
    "npm": ("-C", "--prefix"),
    "pnpm": ("-C", "--dir", "--prefix"),
}


class Effects:
    def __init__(self, disk: Disk) -> None:
        self.scratch = Scratch(disk)
        self.places = Places(self.scratch)
        self.messages: list[CommitMessage] = []

    def locate(self, command: ShellCommand, place: Place, stdin: str) -> Place:
        """Where the command acts. The command is told that, and all else that depends on it."""
        if options := _FOLDER_OPTIONS.get(command.family):
            own = command.arguments.before_operand(0) if command.family == "git" else command.arguments.own
            for name in command.arguments.values(*options, among=own):
                place = self.places.go(place, name or ".")
        if command.family == "git" and (git_dir := _git_dir(command)):
            place = self.places.with_git_dir(place, git_dir)
        command.folder, command.root, command.branch = place.folder, place.root, self.places.branch(place)
        if command.family == "gh" or any(word.startswith("--body-file") for word in command.words):
            from memory_backlog.guards.shell.sent_text import sent_text

            command.inputs += sent_text(command.arguments, lambda name: self.read(name, place.folder, stdin))
        if command.git_command == "checkout":
            command.read_as(git.with_dashes(command.arguments, lambda name: self.places.is_path(place, name)))
        return place

    def is_thrown_away(self, command: ShellCommand, place: Place) -> bool:
        """Whether it stages or commits in a repository that the call itself made, to try something out."""
        return command.makes_history and self.places.is_in_new_repository(place)

    def note(self, command: ShellCommand, place: Place, stdin: str) -> None:
        if command.family not in (*_WRITERS, "git", "gh") or command.arguments.shows_help:
            return
        if command.family in _WRITERS or command.git_command in ("mv", "rm"):
            from memory_backlog.guards.shell import writes

            writes.apply(command.arguments, place.folder, stdin, self.scratch)
        elif command.git_command:
            self._note_git(command, place, stdin)
        elif command.family == "gh" and command.arguments.positions_of(["pr", "checkout"]):
            self.places.switch(place, UNKNOWN)
            self.scratch.rewrite(place.root or place.folder)

    def _note_git(self, command: ShellCommand, place: Place, stdin: str) -> None:
        arguments, subcommand = command.arguments, command.git_command
        if subcommand == "commit":
            if text := git.commit_message(arguments, lambda name: self.read(name, place.folder, stdin)):
                self.messages.append(CommitMessage(text, place.folder))
        elif subcommand == "init":
            self.places.add_repository(place, arguments.operand(1) or ".")
        elif subcommand == "worktree" and (worktree := git.added_worktree(arguments)):
            self.places.add_worktree(place, *worktree)
        elif subcommand in git.CHANGE_THE_CHECKOUT:
            for name in git.rewritten(arguments, command.branch):
                self.scratch.rewrite((name and self.scratch.resolve(place.folder, name)) or place.root or place.folder)
            if branch := git.switched_to(arguments):
                self.places.switch(place, branch)

    def printed(self, command: ShellCommand, place: Place, stdin: str) -> str:
        match command.family:
            case "echo":
                return output.echo(command.words)
            case "printf":
                return self.scratch.afford(output.printf(command.words))
            case "cat":
                names = [operand.word for operand in command.arguments.operands] or ["-"]
                return "".join([self.read(name, place.folder, stdin) for name in names])
            case "tee":
                return self.scratch.afford(stdin)
            case "pwd" if place.folder:
                return f"{place.folder}\n"
            case "mktemp" if set(command.words) <= {"-d", "--directory"}:
                return f"{self.scratch.temporary(is_folder=bool(command.words))}\n"
            case "git" if command.words == ["rev-parse", "--show-toplevel"] and place.folder and place.root:
                return f"{place.root}\n"
            case "git" if " ".join(command.words) in _PRINT_THE_BRANCH:
                return f"{command.branch() or UNKNOWN}\n"
            case "which" | "command" if command.words:  # `$(which npm) ci` runs npm
                return f"{UNKNOWN}/{command.words[-1]}\n"
        return "" if command.family in _SILENT else UNKNOWN_LINES

    def read(self, name: str, folder: str | None, stdin: str) -> str:
        if name in STDIN_NAMES:
            return self.scratch.afford(stdin)
        return "".join([self.scratch.read(path) for path in self.scratch.expand(folder, name)]) or UNKNOWN_LINES

    def redirected_input(self, redirects: list[tuple[Redirect, str]], folder: str | None, stdin: str) -> str:
        for redirect, target in redirects:
            if redirect.descriptor == "0" and redirect.operator.startswith("<<"):
                stdin = target + "\n" if redirect.operator == "<<<" else target
            elif redirect.descriptor == "0":
                stdin = self.read(target, folder, stdin)
        return stdin

    def redirected_output(self, redirects: list[tuple[Redirect, str]], folder: str | None, printed: str) -> str:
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


def _git_dir(command: ShellCommand) -> str:
    given = command.arguments.values("--git-dir", among=command.arguments.before_operand(0))
    return given[-1] if given else command.environment.get("GIT_DIR", "")
