"""Recipes: tested guards for the commonest corrections. Each is a TOML file in this folder."""

import json
import re
from pathlib import Path

from memory_backlog.errors import UsageError
from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.shell.walk import read_call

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
    needed = _NEEDED_IF_PERSONAL.get(recipe or "")
    return f"if_exists = {json.dumps(needed)}\n{text}" if needed else text


def with_step_command(text: str, typed: str) -> str:
    """A recipe's step, for the project's own command. That command's first option becomes `with`."""
    commands = read_call(typed, "/", NoDisk()).commands
    if not typed.isprintable() or sum(not command.wrapper for command in commands) != 1:
        raise UsageError("a step is one command, such as `npm test`; put several in a script or a make target")
    command = commands[-1] if any(one.family == "python" for one in commands) else commands[0]
    program = command.program if command.wrapper else command.typed
    keys = f"run = {_quoted(' '.join([program, *(one.word for one in command.arguments.operands)]))}"
    for option in command.arguments.options[:1]:
        keys += f"\nwith = {_quoted(option.name if option.value is None else f'{option.name} {option.value}')}"
    for option in command.arguments.options:  # what the whole step needs cannot also mark a part of it
        text = re.sub(f"{re.escape(_quoted(option.name))},? ?", "", text)
    head, _, tail = text.partition(f"run = {_quoted(STEP_COMMAND)}")
    return head + keys + tail.replace(STEP_COMMAND, _quoted(typed)[1:-1])


def _quoted(text: str) -> str:
    """For printable text, JSON's strings are TOML's."""
    return json.dumps(text, ensure_ascii=False)
