"""Programs that run other commands, such as `sudo`, `xargs` and `sh -c`."""

from __future__ import annotations

from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.grammar import is_assignment
from memory_backlog.guards.shell.syntax import UNKNOWN

SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish"}

# The command starts at the operand that follows these words. A `*` is any operand, such as the 60 of `timeout 60 make`.
_BEFORE_A_COMMAND = {
    **dict.fromkeys(("builtin", "command", "exec", "env", "cross-env", "sudo", "doas", "runuser", "busybox"), ("",)),
    **dict.fromkeys(("nice", "ionice", "nohup", "setsid", "stdbuf", "unbuffer", "caffeinate", "chronic"), ("",)),
    **dict.fromkeys(("time", "strace", "xvfb-run", "xargs", "parallel", "watch", "ssh-agent", "sshpass"), ("",)),
    **dict.fromkeys(("npx", "pnpx", "bunx", "uvx", "corepack", "arch"), ("",)),
    **dict.fromkeys(("timeout", "flock", "taskset", "gosu"), ("*",)),
    **dict.fromkeys(("poetry", "pipenv", "pipx", "pdm", "hatch", "rye", "pixi", "conda", "coverage"), ("run",)),
    **dict.fromkeys(("devbox", "dotenvx", "volta"), ("run",)),
    **dict.fromkeys(("bundle", "rbenv", "pyenv", "asdf"), ("exec",)),
    **dict.fromkeys(("direnv", "nvm"), ("exec *",)),
    "bun": ("x", "run", ""),
    "dotenv": ("run", ""),
    "git": ("bisect run", "submodule foreach"),
    "npm": ("exec", "x"),
    "pnpm": ("exec", "dlx", ""),
    "rustup": ("run *",),
    "uv": ("run", "tool run"),
    "yarn": ("exec", "dlx", "run", "workspace *", ""),
}
# `pnpm prisma` runs prisma, but `pnpm rm` does not run rm. These are the package manager's own subcommands.
_OWN_COMMANDS = dict.fromkeys(
    ("bun", "pnpm", "yarn"),
    "add bin build config create deploy env import info init install link list ls npm patch publish remove rm run "
    "set start test unlink update version",
)
# These run what follows an option, as in `mise exec node@22 -- npm test`.
_AFTER_AN_OPTION = {
    **dict.fromkeys(("mise", "fnm", "op", "doppler", "infisical", "aws-vault", "tox"), ("--",)),
    "fd": ("-x", "-X", "--exec", "--exec-batch"),
    "nix": ("-c", "--command"),
}
# To these, `black==24` is the program to run, and not a variable to set before it.
_TAKE_A_REQUIREMENT = {"pipx", "uv", "uvx"}
# These hand their command to a shell as one text.
_THROUGH_A_SHELL = {"watch", "parallel", "git submodule foreach"}
# The value of these options is a text for a shell.
_SCRIPT_OPTIONS = {
    "env": ("-S", "--split-string"),
    "flock": ("-c", "--command"),
    "git": ("-x", "--exec"),
    "nix-shell": ("--run", "--command"),
    "npm": ("-c", "--call"),
    "npx": ("-c", "--call"),
    "script": ("-c", "--command"),
    "su": ("-c", "--command"),
}
# With these options a wrapper only tells about the command.
_RUNS_NOTHING = {"command": ("-v", "-V"), "sudo": ("-l", "--list", "-e", "--edit")}
# These options name the folder that the command runs in.
_FOLDER_OPTIONS = {"env": ("-C", "--chdir"), "sudo": ("-D", "--chdir"), "uv": ("--directory",)}

WRAPPERS = {*_BEFORE_A_COMMAND, *_AFTER_AN_OPTION, *_SCRIPT_OPTIONS, *SHELLS, "eval", "find", "python", "trap"}


class Launch:
    """What a wrapper runs: a program with its arguments, or a text for a shell to read."""

    def __init__(self, command: list[str] | str, folders: list[str] | None = None, keeps_stdin: bool = True) -> None:
        self.command = command
        self.folders = folders or []  # to change to first
        self.keeps_stdin = keeps_stdin


def launches(arguments: Arguments, stdin: str) -> list[Launch]:
    match arguments.family:
        case "eval":
            return [Launch(" ".join(arguments.words))]
        case "trap":
            return [Launch(arguments.operand(0))] if len(arguments.operands) > 1 else []
        case "find":
            return _find_actions(arguments.words)
        case "python":
            return _python_module(arguments)
        case family if family in _AFTER_AN_OPTION:
            commands = [arguments.words[one.position + 1 :] for one in arguments.find(*_AFTER_AN_OPTION[family])[:1]]
            return [Launch(command) for command in commands if command]
        case family if family in SHELLS:
            options, first = _shell_start(arguments)
            return [Launch(first)] if "-c" in options and "-n" not in options else []
    return _wrapped(arguments, stdin)


def script_file(arguments: Arguments) -> str | None:
    """The file that a shell reads its commands from, which is `-` for standard input."""
    options, first = _shell_start(arguments)
    if "-c" in options or "-n" in options:
        return None
    return first if first and "-s" not in options else "-"


def _shell_start(arguments: Arguments) -> tuple[set[str], str]:
    """A shell's own options, and its first operand. A word like `+e` is an option too."""
    index = 0
    while arguments.operand(index).startswith("+"):
        index += 2 if arguments.operand(index).endswith("o") else 1
    own = arguments.before_operand(index)
    return {option.name for option in arguments.options if option.position in own}, arguments.operand(index)


def _wrapped(arguments: Arguments, stdin: str) -> list[Launch]:
    family = arguments.family
    for row in _BEFORE_A_COMMAND.get(family, ()):
        before = row.split()
        if all(word in ("*", arguments.operand(index)) for index, word in enumerate(before)):
            break
    else:
        return [Launch(script) for script in arguments.values(*_SCRIPT_OPTIONS.get(family, ()))]
    index = len(before)
    while family not in _TAKE_A_REQUIREMENT and (is_assignment(word := arguments.operand(index)) or word == "-"):
        index += 1
    own = arguments.before_operand(index)
    words = arguments.words[len(own) :]
    folders = arguments.values(*_FOLDER_OPTIONS.get(family, ()), among=own)
    if family != "git" and (scripts := arguments.values(*_SCRIPT_OPTIONS.get(family, ()), among=own)):
        return [Launch(scripts[-1], folders)]
    if not words or arguments.find("--help", "--version", *_RUNS_NOTHING.get(family, ()), among=own):
        return []
    if not before and words[0] in _OWN_COMMANDS.get(family, "").split():
        return []
    if row == "workspace *":  # `yarn workspace web add a` is `yarn add a` in that workspace
        return [Launch([family, *words])]
    if family == "xargs":
        return [Launch(_with_input(arguments, own, words, stdin), keeps_stdin=False)]
    if " ".join([family, *before]) in _THROUGH_A_SHELL:
        return [Launch(" ".join(words).replace("{}", UNKNOWN), keeps_stdin=False)]
    return [Launch([_without_version(words[0]), *words[1:]], folders)]


def _without_version(program: str) -> str:
    """`npx prisma@5` runs `prisma`, and `uvx 'black[d]>=24'` runs `black`."""
    folder, slash, name = program.rpartition("/")
    for mark in ("@", "[", "==", ">", "<", "~=", "!="):
        name = name.partition(mark)[0] or name
    return folder + slash + name


def _with_input(xargs: Arguments, own: range, words: list[str], stdin: str) -> list[str]:
    """The command that `xargs` runs, with what it reads in place."""
    if replace := xargs.find("-I", "-J", "-i", "--replace", among=own):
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
    first = next(iter(arguments.find("-m", "-c", among=arguments.before_operand(0))), None)
    if not first or first.name == "-c" or not first.value:
        return []
    is_attached = arguments.words[first.position].endswith(first.value)
    return [Launch([first.value, *arguments.words[first.position + (1 if is_attached else 2) :]])]
