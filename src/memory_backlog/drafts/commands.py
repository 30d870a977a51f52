"""From a command that a rule quotes to the table of a guard that stops it, or requires it."""

import re
from collections import defaultdict
from typing import NamedTuple

from memory_backlog.drafts.phrases import CODE, NEVER
from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.options import family

Table = dict[str, list[str]]

_LAUNCHER = r"(?:(?:uv run|poetry run|bundle exec|pnpm exec|npx|bunx|python3? -m) |\S*bin/)(?=[a-z])"
_MOST_WORDS = 6

# After "never use", code is as likely as a command. So words such as `eval`, `find` and `time` are not among these.
_PROGRAMS = """apt apt-get aws bash bazel black brew bun bundle bunx cargo cat cd chmod cmake composer conda curl dart
    deno docker docker-compose dotnet drizzle-kit eslint flutter gcloud gh git go gradle grep helm jest jj just kill
    killall kubectl make mise mix mvn mypy node npm npx php pip pipenv pipx pkill pnpm pnpx poetry prettier prisma
    pytest python rails rake rg rm ruff sed sudo supabase swift terraform tox tsc uv uvx vercel vitest wget xcodebuild
    yarn"""
_SCRIPT = r"(?:\./|\.?(?:bin|scripts?|tools|venv)/)\S+|\S+\.sh"
_WORD = r"[\w./:=@+,~-][\w./:=@+,~*-]*"
_A_CHOICE = r" -[\w-]*/| / |^(?:git|gh \w+) \w+/"  # as in `git push --force/-f` and `git commit/push`

_PACKAGES = "view info ls list outdated why"
_ONLY_READS = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), _PACKAGES),
    **dict.fromkeys(("pip", "uv pip", "poetry", "conda", "brew"), "list show info freeze"),
    **dict.fromkeys(("gh", "gh pr", "gh issue", "gh release", "gh repo"), "list view status diff checks"),
    **dict.fromkeys(("docker", "docker compose", "docker-compose"), "ps logs images inspect"),
    "git": "status log diff show blame grep ls-files rev-parse",
    "git branch": "--list --show-current --contains --merged",
    "git config": "--get --get-all --list get list",
    "git remote": "show get-url",
    "git stash": "list show",
    "git submodule": "status",
    "git tag": "--list -l --contains",
    "git worktree": "list",
    "kubectl": "get describe logs",
    "terraform": "plan validate show",
}
_LIST_WHEN_ALONE = ("git branch", "git remote", "git tag")
_DRY_WITH_N = ("git add", "git clean", "git mv", "git push", "git rm", "make", "rsync")
# With these options a test runner does a part of its work.
_PARTIAL = {"pytest": "-k -m --lf --deselect --collect-only", "go": "-run -skip", "test": "-t --grep --filter"}
_ONLY_PRINT = {"-q", "-v", "--quiet", "--verbose"}
_NEVER_ENDS = r"dev|serve|server|start|.*watch"


class Command(NamedTuple):
    text: str
    """As it could be typed."""
    run: str
    options: list[str]
    """Each with its value, if it has one."""

    @property
    def program(self) -> str:
        return self.run.partition(" ")[0]


class Matching(NamedTuple):
    """One table of a guard, with the examples for it."""

    table: Table
    stops: list[str]
    allows: list[str]


def read_command(text: str) -> Command | None:
    """None unless the text is one simple command in plain words, with no placeholder."""
    found = re.fullmatch(rf"((?:\./|\.)?[a-z][\w./-]*)((?: {_WORD})*)", text, re.ASCII)
    if not found or re.search(_A_CHOICE, text):
        return None
    own, _, passed_on = found[2].partition(" -- ")
    arguments = Arguments(family(found[1]), own.split())
    operands = [one for one in arguments.operands if not one.is_doubtful]
    taken = {one.position for one in operands}
    rest = " ".join(word for position, word in enumerate(arguments.words) if position not in taken)
    run = " ".join([found[1], *(one.word for one in operands)])
    options = [one for one in re.split(r" (?=-)", rest) if one] + passed_on.split()
    return Command(text, run, options)


def is_surely_command(command: Command) -> bool:
    """`reset --hard` is a part of a command, and `db:push` the name of a script."""
    is_known = family(command.program) in _PROGRAMS.split() or re.fullmatch(_SCRIPT, command.program)
    return bool(is_known or (command.options and command.run != command.program))


def read_commands(spans: list[str], may_be_code: bool = True) -> list[Command]:
    """After "never run", a span of several words is a command even if its program is unknown."""
    commands = [command for span in dict.fromkeys(spans) if (command := read_command(span))]
    return [one for one in commands if is_surely_command(one) or (not may_be_code and " " in one.run)]


def shown_in(text: str) -> dict[str, list[str]]:
    """The commands that a text shows, in spans or on lines of their own, by each command that they add words to."""
    shown = defaultdict(list)
    text = re.sub(rf"(?i){NEVER}\W* (?:run|use)\W* {CODE}", "", text)
    for span, line in re.findall(r"(?m)`([^`\n]+)`|^[ \t$]*([a-z.][^`#\n]*)", text):
        command = " ".join((span or line).split())
        words = re.sub(f"^{_LAUNCHER}", "", command).split()
        for start in {" ".join(words[:size]) for size in range(1, _MOST_WORDS)} - {command}:
            shown[start].append(command)
    return shown


def forbidding(command: Command, alternatives: list[Command]) -> Matching | None:
    """It lets through a dry run, the forms that only read, and the alternatives. None if a table cannot say it."""
    table = {"run": [command.run]}
    options = [one for option in command.options for one in _flags(command, option)]
    if len(options) > 2 or (options and command.run == "git"):  # `git -C` is not `git diff -C`.
        return None
    table["with"] = options[:1] or (["[!-]*"] if command.run in _LIST_WHEN_ALONE else [])
    if len(options) == 2:  # `with` is a choice, so `text` has to ask for the other option.
        if not re.fullmatch(r"--[\w-]+|-[a-zA-Z]", options[1]):
            return None
        table["text"] = [f"^{options[1]}$" if options[1][1] == "-" else f"^-[a-zA-Z]*{options[1][1]}"]
    example = command.text.replace("*", "x") + (" x" if command.run in _LIST_WHEN_ALONE and not options else "")
    reads = [] if options else _ONLY_READS.get(command.run, "").split()
    unless = [*reads, *(["--version", "--help"] if example == command.program else []), *_dry_runs(command)]
    allows = [command.run.replace("*", "x")] if options else []
    allows += [f"{example} {word}" for word in unless[:1] if word not in options]
    if family(example) in ("python", "pytest"):  # Such a rule is about the environment that they run in.
        unless += ["uv run", "poetry run", *(["python -m"] if example == "pytest" else [])]
    for alternative in alternatives:
        if alternative.text != command.text:
            unless += _difference(alternative, command)
            allows.append(alternative.text)
    table["unless"] = [word for word in dict.fromkeys(unless) if word not in options]
    return Matching(table, [example], allows or [f"echo {example}"])


def requiring(command: Command) -> Table | None:
    """None for a command that checks nothing, or that would never end."""
    command = read_command(re.sub(f"^(?=\\w+ ){_LAUNCHER}", "", command.text)) or command
    words = command.text.split()
    if command.program in ("git", "gh", "cd", "export", "source") or "*" in command.text:
        return None
    if any(re.fullmatch(_NEVER_ENDS, word) for word in words):
        return None
    partial = next((flags for runner, flags in _PARTIAL.items() if runner in words and "make" not in words), "")
    options = [] if set(command.options) <= _ONLY_PRINT else command.options
    return {"run": [command.run], "with": options, "unless": [one for one in partial.split() if one not in words]}


def _dry_runs(command: Command) -> list[str]:
    if " ".join(command.run.split()[:2]) in _DRY_WITH_N or command.program in _DRY_WITH_N:
        return ["--dry-run", "-n"]
    has_none = command.program in ("git", "rm") and not command.run.startswith(("git commit", "git fetch", "git pull"))
    return [] if has_none else ["--dry-run"]


def _flags(command: Command, option: str) -> list[str]:
    """`-rf` is two options. A table can ask for no more than two, so `-fdx` counts only as it is typed."""
    arguments = Arguments(family(command.program), [*command.run.split()[1:], option])
    names = [one.name for one in arguments.options]
    return names if len(names) == 2 and " " not in option else [option]


def _difference(alternative: Command, command: Command) -> list[str]:
    """What tells an alternative from the command, if a table for the one would stop the other too."""
    words = alternative.text.split()
    if alternative.program.endswith(f"/{command.program}"):
        return [alternative.program]
    if alternative.run == command.run:
        return [one for one in alternative.options if one not in command.options][:1]
    return [" ".join(words[: words.index(command.program)])] if command.program in words[1:] else []
