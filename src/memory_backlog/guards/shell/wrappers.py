"""Programs that run other commands, such as `sudo`, `xargs` and `sh -c`."""

from __future__ import annotations

from memory_backlog.guards.shell.arguments import Arguments, Option
from memory_backlog.guards.shell.options import OPERANDS, RUNS_A_COMMAND
from memory_backlog.guards.shell.syntax import UNKNOWN

SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish"}

# `options.RUNS_A_COMMAND` has the wrappers whose command starts at an operand. The tables here are by the same names.
# These run what follows an option, as in `mise exec node@22 -- npm test`.
_AFTER_AN_OPTION = {
    **dict.fromkeys(("mise", "fnm", "op", "doppler", "infisical", "aws-vault", "tox"), ("--",)),
    **dict.fromkeys(("fd", "fdfind"), ("-x", "-X", "--exec", "--exec-batch")),
    "nix": ("-c", "--command"),
}
# These hand their command to a shell as one text.
_THROUGH_A_SHELL = {"watch", "parallel", "git submodule foreach"}
# The value of these options is a text for a shell.
_SCRIPT_OPTIONS = {
    **dict.fromkeys(("flock *", "rtk run", "script", "script *", "su"), ("--command",)),
    **dict.fromkeys(("npm exec", "npx"), ("--call",)),
    "git rebase": ("--exec",),
    "mise": ("-c", "--command"),
    "nix-shell": ("--run", "--command"),
}
# With these options a wrapper runs no command. It tells about one, or acts on a process that is there already.
_RUNS_NOTHING = {
    **dict.fromkeys(("chrt *", "taskset *"), ("--pid",)),
    "command": ("-v", "-V"),
    "doas": ("-C",),
    "ionice": ("--pid", "--pgid", "--uid"),
    "parallel": ("--dry-run",),
    "sudo": ("--list", "--edit", "--validate"),
}
# With no command, these options start a shell.
_SHELL_OPTIONS = {"doas": ("-s",), "sudo": ("--shell", "--login")}
# These options name the folder that the command runs in.
_FOLDER_OPTIONS = {"env": ("--chdir",), "sudo": ("--chdir",), "uv": ("--directory",)}

WRAPPERS = {name.partition(" ")[0] for name in (*RUNS_A_COMMAND, *_AFTER_AN_OPTION, *_SCRIPT_OPTIONS)}
WRAPPERS |= {*SHELLS, "eval", "find", "python", "trap"}


class Launch:
    """What a wrapper runs: a program with its arguments, or a text for a shell to read."""

    def __init__(self, command: list[str] | str, folders: list[str] | None = None, keeps_stdin: bool = True) -> None:
        self.command = command
        self.folders = folders or []  # to change to first
        self.keeps_stdin = keeps_stdin


def launches(arguments: Arguments, stdin: str) -> list[Launch]:
    if arguments.shows_help and arguments.family != "python":
        return []
    match arguments.family:
        case "eval":
            return [Launch(" ".join(arguments.words))]
        case "trap":
            return [Launch(arguments.operand(0))] if len(arguments.operands) > 1 else []
        case "find":
            return _find_actions(arguments.words)
        case "python":
            return _python_module(arguments)
        case family if marks := arguments.find(*_AFTER_AN_OPTION.get(family, ())):
            command = arguments.words[marks[0].position + 1 :]
            return [Launch(command)] if command else []
        case family if family in SHELLS:
            options, first = _shell_start(arguments)
            if script_file(arguments) not in (None, "-"):  # `bash release.sh 2` is `./release.sh 2`
                rest = arguments.words[arguments.words.index(first) + 1 :]
                return [Launch([first if "/" in first else f"./{first}", *rest])]
            return [Launch(first)] if "-c" in options and "-n" not in options else []
    return _wrapped(arguments, stdin)


def script_file(arguments: Arguments) -> str | None:
    """The file that a shell reads its commands from, which is `-` for standard input."""
    options, first = _shell_start(arguments)
    if not options.isdisjoint(("-c", "-n", "--help", "--version")):
        return None
    return first if first and "-s" not in options else "-"


def _shell_start(arguments: Arguments) -> tuple[set[str], str]:
    """A shell's own options, and its first operand. A word like `+e` is an option too."""
    index = 0
    while arguments.operand(index).startswith("+"):
        index += 2 if arguments.operand(index).endswith("o") else 1
    own = arguments.before_operand(index)
    options = {name for one in arguments.options if one.position in own for name in one.spellings}
    return options, arguments.operand(index)


def _wrapped(arguments: Arguments, stdin: str) -> list[Launch]:
    name, own = arguments.command.removesuffix(OPERANDS), arguments.own
    if name == "runuser" and not arguments.find("--user", among=own):  # without that, it is used as su is
        return _wrapped(Arguments("su", arguments.words), stdin)
    words = arguments.words[len(own) :] if name in RUNS_A_COMMAND else []
    folders = arguments.values(*_FOLDER_OPTIONS.get(arguments.family, ()), among=own)
    if arguments.find("--help", "--version", *_RUNS_NOTHING.get(name, ()), among=own):
        return []
    if scripts := arguments.find(*_SCRIPT_OPTIONS.get(name, ()), among=own):
        return [Launch(one.value or one.guess or "", folders) for one in scripts]
    if name == "env" and (split := arguments.find("--split-string", among=own)):
        return [Launch(_split_string(arguments.words, split[0]), folders)]
    if not words:
        starts_a_shell = name == "su" or arguments.find(*_SHELL_OPTIONS.get(name, ()))
        return [Launch(stdin, folders, keeps_stdin=False)] if starts_a_shell else []
    if name == "yarn workspace *":  # `yarn workspace web add a` is `yarn add a` in that workspace
        return [Launch(["yarn", *words])]
    if name == "xargs":
        return [Launch(_with_input(arguments, words, stdin), keeps_stdin=False)]
    if name == "parallel" and words[0] == ":::":  # with no command, each argument is one
        return [Launch(word, keeps_stdin=False) for word in words[1:]]
    if name in _THROUGH_A_SHELL and not arguments.find("--exec", among=own):
        return [Launch(" ".join(words).replace("{}", UNKNOWN), keeps_stdin=False)]
    if len(words) == 1 and (name.startswith("rtk ") or arguments.find("--shell-mode", among=own)):
        return [Launch(words[0], folders)]  # rtk proxy 'git push'
    return [Launch([_without_version(words[0]), *words[1:]], folders)]


def _split_string(words: list[str], option: Option) -> str:
    """`env -S 'git push' -f` is `env git push -f`."""
    import shlex

    rest = words[option.position + (2 if words[option.position] == option.name else 1) :]
    return f"env {option.value or ''} {shlex.join(rest)}"


def _without_version(program: str) -> str:
    """`npx prisma@5` runs `prisma`, and `uvx 'black[d]>=24'` runs `black`."""
    folder, slash, name = program.rpartition("/")
    for mark in ("@", "[", "==", ">", "<", "~=", "!="):
        name = name.partition(mark)[0] or name
    return folder + slash + name


def _with_input(xargs: Arguments, words: list[str], stdin: str) -> list[str]:
    """The command that `xargs` runs, with what it reads in place."""
    if replace := xargs.find("-I", "-J", "--replace", among=xargs.own):
        return [word.replace(replace[-1].value or "{}", UNKNOWN) for word in words]
    return words + (stdin.split() or [UNKNOWN])


def _find_actions(words: list[str]) -> list[Launch]:
    """The commands between `-exec` and `;` or `+`."""
    commands: list[list[str]] = []
    inside = False
    for previous, word in zip(["", *words], words, strict=False):
        if not inside:
            if inside := word in ("-exec", "-execdir", "-ok", "-okdir"):
                commands.append([])
        elif inside := word != ";" and (previous, word) != ("{}", "+"):
            commands[-1].append(word.replace("{}", UNKNOWN))
    return [Launch(command, keeps_stdin=False) for command in commands if command]


def _python_module(arguments: Arguments) -> list[Launch]:
    """`python -m pip install` runs `pip install`."""
    modules = arguments.values("-m", among=arguments.own)
    return [Launch([module, *arguments.words[len(arguments.own) :]]) for module in modules]
