"""Recipes: tested guards for the commonest corrections. Each is a TOML file in this folder."""

import os
from pathlib import Path

from memory_backlog import links
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.guards.guard import Guard, guard_name, guard_path
from memory_backlog.guards.parsing import parse_guard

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
    """The guard that `write_guard` would write."""
    return parse_guard(name, recipe_text(recipe).encode())


def write_guard(root: str | os.PathLike[str], name: str, recipe: str | None) -> str:
    """Writes a new guard from a recipe or the skeleton, and returns its path from the root. It never overwrites."""
    path, text = guard_path(name), recipe_text(recipe)
    if guard_name(path) != name or not name.isprintable() or "\\" in name:
        raise UsageError(f'"{name}" cannot name a guard (use a mirror\'s slug, or a plain name such as no-force-push)')
    try:
        folder = Path(links.follow(root, os.path.dirname(path)))
    except FileError as error:
        raise Failure(error.at(path)) from None
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with open(folder / os.path.basename(path), "xb") as file:
            file.write(text.encode())
    except FileExistsError:
        raise Failure(f"{path} exists already (edit it, or choose another name)") from None
    return path
