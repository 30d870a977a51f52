"""The options table: how the programs that rules are commonly about spell their options, and which take a value.

Without it the `.` of `git -C . add x` would be an operand, and `git commit -n` would not be `git commit --no-verify`.

A row lists options, with a space between them. `-m,--message=` is one option with two spellings, and takes a value.
One that ends in `?` takes a value only when it is attached, as in `-uno`. The row of a subcommand, such as
"gh pr create", adds to the rows before it from that word on. Every program in the table has `--help`.
"""

from memory_backlog.guards.shell.full_rows import FULL_ROWS
from memory_backlog.guards.shell.partial_rows import PARTIAL_ROWS

# The spellings of an option, and its mark: "=", "?" or "".
Definition = tuple[tuple[str, ...], str]

ROWS = PARTIAL_ROWS | FULL_ROWS

# The options of these end at the subcommand: in `git -C x commit -C y`, the two `-C` differ in meaning.
_ENDS_AT_SUBCOMMAND = {"git", "docker", "docker compose"}

# In these programs `-name` is one option, and not `-n -a -m -e`.
SINGLE_DASH_NAMES = {"go", "find", "terraform", "java", "gcc", "clang", "ffmpeg", "openssl", "xcodebuild", "sqlite3"}
_ONE_DASH_OR_TWO = {"go", "terraform"}  # and here it is `--name` too

# These hand the words after `--` to a script, so in `npm test -- --watch` the last one is no file name.
FORWARDS_OPTIONS = {"npm", "npx", "pnpm", "yarn", "bun", "cargo", "uv", "poetry"}

# The first option counts as given if all the others are.
IMPLIED = {
    "git branch": ("-D --delete --force", "-M --move --force", "-C --copy --force"),
    "git commit": ("--dry-run --short", "--dry-run --porcelain", "--dry-run --long", "--dry-run --null"),
}

# The value of these names a file whose text is sent. Of any other program, only `--body-file` does.
TEXT_FILES = {"gh": ("--body-file", "--notes-file", "--input")}

# Programs that take the same options as another, and do the same.
_SAME_PROGRAM = {
    "dotenv-cli": "dotenv",
    "gmake": "make",
    "gsed": "sed",
    "gtimeout": "timeout",
    "mamba": "conda",
    "micromamba": "conda",
    "pnpx": "npx",
    "podman": "docker",
    "proxychains4": "proxychains",
    "py": "python",
    "pypy": "python",
    "tofu": "terraform",
    "yarnpkg": "yarn",
}

# Commands that take the same options as another.
SAME_ROW = {
    **dict.fromkeys(("docker builder", "docker buildx", "docker container", "docker image"), "docker"),
    "bun x": "bunx",
    "docker-compose": "docker compose",
    "gh issue ls": "gh issue list",
    "gh issue new": "gh issue create",
    "gh pr ls": "gh pr list",
    "gh pr new": "gh pr create",
    "git stage": "git add",
    "npm x": "npm exec",
    "uv tool run": "uvx",
}

# These run the command that starts at their next operand. A `*` is any operand, such as the 60 of `timeout 60 make`.
RUNS_A_COMMAND = {
    *("builtin", "command", "exec", "noglob", "env", "cross-env", "sudo", "doas", "runuser", "gosu *", "fakeroot"),
    *("nice", "ionice", "chrt *", "taskset *", "nohup", "setsid", "caffeinate", "timeout *", "flock *", "arch"),
    *("stdbuf", "unbuffer", "chronic", "script *", "winpty", "xvfb-run", "time", "strace", "busybox"),
    *("xargs", "parallel", "watch", "ssh-agent", "sshpass", "proxychains", "git bisect run", "git submodule foreach"),
    *("npx", "npm exec", "corepack", "bun", "bun run", "bunx", "pnpm", "pnpm exec", "pnpm dlx"),
    *("yarn", "yarn exec", "yarn dlx", "yarn run", "yarn workspace *", "nvm exec *", "volta run"),
    *("uv run", "uvx", "poetry run", "pipenv run", "pipx run", "pdm run", "hatch run", "rye run", "pixi run"),
    *("conda run", "coverage run", "pyenv exec", "bundle exec", "rbenv exec", "asdf exec", "rustup run *"),
    *("devbox run", "direnv exec *", "dotenv", "dotenv run", "dotenvx run"),
    *("rtk", "rtk proxy", "rtk run", "rtk err", "rtk test", "rtk summary"),
}
# The next operand of these is a script or a container, and the options after it are not theirs.
_RUNS_SOMETHING_ELSE = {
    *("python", "sh", "bash", "dash", "ksh", "zsh", "fish", "go run", "pnpm run"),
    *("docker run", "docker create", "docker exec", "docker compose run", "docker compose exec"),
}
# `pnpm prisma` runs prisma, but `pnpm rm` does not run rm. These are the program's own subcommands.
_PACKAGE_COMMANDS = (
    "add audit bin cache config create dedupe env global help i import info init install licenses link list ls npm "
    "outdated pack patch publish rebuild remove rm set uninstall unlink up update upgrade version why workspaces"
)
_OWN_COMMANDS = {
    "bun": f"{_PACKAGE_COMMANDS} build pm test",
    "pnpm": f"{_PACKAGE_COMMANDS} deploy fetch prune store",
    "yarn": _PACKAGE_COMMANDS,
    "corepack": "cache disable enable install pack prepare up use",
    "rtk": "config env gain hook init read rewrite",
}

_COMMANDS = {*ROWS, *SAME_ROW, *RUNS_A_COMMAND, *_RUNS_SOMETHING_ELSE}
_COMMANDS |= {command.rpartition(" ")[0] for command in _COMMANDS}
OPERANDS = " ..."  # ends the name of a command that is past its subcommands, as "git push ..." is after `origin`

_definitions: dict[str, dict[str, Definition]] = {}
_long_options_of: dict[str, dict[str, Definition]] = {}


def family(program: str) -> str:
    """The name under which the tables know a program: `python3.12` is `python`."""
    name = program.rstrip("0123456789.") if program.startswith(("py", "pip")) else program
    return _SAME_PROGRAM.get(name, name)


def with_operand(command: str, operand: str) -> str | None:
    """The name of `command` once it has one more operand, or None if that operand starts another command."""
    if command.endswith(OPERANDS):
        return command
    for longer in (f"{command} {operand}", f"{command} *"):
        if longer in _COMMANDS:
            return SAME_ROW.get(longer, longer)
    runs_another = command in RUNS_A_COMMAND or command in _RUNS_SOMETHING_ELSE
    return None if runs_another and operand not in _OWN_COMMANDS.get(command, "").split() else command + OPERANDS


def definitions(command: str) -> dict[str, Definition]:
    """The options of a command such as "gh pr create", by each of their spellings. Only the rows in use are split."""
    if command.partition(" ")[0] not in ROWS:
        return {}
    if command not in _definitions:
        parent = command.rpartition(" ")[0]
        starts_afresh = parent in _ENDS_AT_SUBCOMMAND
        found = {} if starts_afresh else dict(definitions(parent))
        help_entry = "-h,--help" if starts_afresh else "" if parent else "--help"
        for entry in f"{help_entry} {ROWS.get(command, '')}".split():
            spellings = tuple(entry.rstrip("=?").split(","))
            found.update(dict.fromkeys(spellings, (spellings, entry[-1] if entry[-1] in "=?" else "")))
        _definitions[command] = found
    return _definitions[command]


def definition(command: str, name: str) -> Definition:
    """The option that `name` means there. In a full row, so does the start of a long name that no other shares."""
    known = definitions(command)
    if command.partition(" ")[0] in _ONE_DASH_OR_TWO and name != "--":
        single = "-" + name.lstrip("-")
        spellings, mark = known.get(single, ((single,), ""))
        return (*spellings, f"-{single}"), mark
    if name in known:
        return known[name]
    if command.removesuffix(OPERANDS) in FULL_ROWS and name.startswith("--") and name != "--":
        fitting = {meaning for one, meaning in _long_options(command).items() if one.startswith(name)}
        if len(fitting) == 1:
            return fitting.pop()
    return (name,), ""


def _long_options(command: str) -> dict[str, Definition]:
    """Those that the start of a name may stand for, with git's negations."""
    if command not in _long_options_of:
        found = {name: one for name, one in definitions(command).items() if name.startswith("--") and name != "--help"}
        negations = [opposite(name) for name in found if command.startswith("git ")]
        _long_options_of[command] = {name: ((name,), "") for name in negations} | found
    return _long_options_of[command]


def opposite(name: str) -> str:
    """The long option with which git takes this one back."""
    return f"--{name[5:]}" if name.startswith("--no-") else f"--no-{name[2:]}"
