"""Recipes: tested guards for the commonest corrections. Each is a TOML file in this folder."""

import re
from itertools import takewhile
from pathlib import Path

from memory_backlog.errors import UsageError
from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.command import ShellCommand
from memory_backlog.guards.shell.walk import read_call
from memory_backlog.guards.writing import keys, written

STEP_COMMAND = "make test"
"""What a recipe with a step runs, until the project's own command takes its place."""

_NEEDED_IF_PERSONAL = {"pnpm-only": ["pnpm-lock.yaml", "pnpm-workspace.yaml"], "uv-only": ["uv.lock"]}
_FOLDER = Path(__file__).parent
_SKELETON = _FOLDER.parent / "skeleton.toml"


def recipe_names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.toml"))


def recipe_text(recipe: str | None) -> str:
    """The text of a recipe, or with None of the skeleton that teaches the format."""
    if recipe is not None and recipe not in recipe_names():
        raise UsageError(f"there is no recipe {recipe} (the recipes are {', '.join(recipe_names())})")
    return (_FOLDER / f"{recipe}.toml" if recipe else _SKELETON).read_text(encoding="utf-8")


def recipe_guard(recipe: str, name: str) -> Guard:
    return parse_guard(name, recipe_text(recipe).encode())


def made_personal(recipe: str | None, text: str) -> str:
    """A rule about a package manager must not follow its owner into projects that use another."""
    return keys({"if_exists": _NEEDED_IF_PERSONAL.get(recipe or "", [])}) + text


def with_step_command(text: str, typed: str) -> str:
    """A recipe's step, for the project's own command."""
    commands = read_call(typed, "/", NoDisk()).commands
    if not typed.isprintable() or sum(not command.wrapper for command in commands) != 1:
        raise UsageError("a step is one command, such as `npm test`; put several in a script or a make target")
    command = commands[-1] if any(one.family == "python" for one in commands) else commands[0]  # `run` holds no `-m`
    for option in command.arguments.options:  # what the whole step is given cannot also mark a part of it
        text = re.sub(f"{re.escape(written(option.name))},? ?", "", text)
    parts = (part.replace(STEP_COMMAND, written(typed)[1:-1]) for part in text.split(keys({"run": STEP_COMMAND})))
    return _keys_for(command).join(parts)


def _keys_for(command: ShellCommand) -> str:
    """`run`, and `with` for the first option that can be written after it. Several would be a choice among them."""
    arguments = Arguments(command.family, list(takewhile(lambda word: word != "--", command.words)))
    run = {-1: command.typed} | {one.position: one.word for one in arguments.operands if not one.is_doubtful}
    doubtful = {one.position: one.word for one in arguments.operands if one.is_doubtful}  # as in `tox -e py`
    table = {"run": " ".join(run.values())}
    for option in arguments.options:
        if value := option.value or doubtful.get(option.position + 1):
            return keys(table | {"with": f"{option.name} {value}"})
        if option.position > max(run):
            return keys(table | {"with": option.name})
    return keys(table)
