"""Saving a new guard, and what else it takes for that to hold."""

import os
import tomllib
from collections.abc import Iterable
from pathlib import Path

from memory_backlog import links
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.guards.guard import GUARD_DIR, guard_name, guard_path
from memory_backlog.guards.loading import GuardFolder, load_guards
from memory_backlog.user_folders import personal_guards_folder

_KEYS_OF_1_1 = {
    "command": {"run", "with", "without", "text", "piped_to", "branch"},
    "file": {"paths", "on", "adds"},
    "commit": {"text"},
}
_UPGRADE_FIRST = (
    "memory-backlog 1.1 cannot read a guard with the keys of 1.2. Upgrade it to 1.2 wherever CI or pre-commit runs it, "
    "or their `check` fails. A teammate's 1.1 hook passes over such a guard."
)


def save_guard(root: str | os.PathLike[str] | None, name: str, text: str) -> str:
    """Writes a guard of the checkout at `root`, or with None a personal one. Returns its path. Never overwrites."""
    if guard_name(guard_path(name)) != name or not name.isprintable() or "\\" in name:
        raise UsageError(f'"{name}" cannot name a guard (use a mirror\'s slug, or a plain name such as no-force-push)')
    path = GuardFolder(is_personal=root is None).path_of(name)
    exists = Failure(f"{path} exists already (edit it, or choose another name)")
    if root and any(guard.name == name for guard in load_guards(root).guards):  # a sparse checkout may hide it
        raise exists
    try:
        folder = Path(links.follow(root, GUARD_DIR) if root else personal_guards_folder())
    except FileError as error:
        raise Failure(error.at(path)) from None
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with open(folder / os.path.basename(path), "xb") as file:
            file.write(text.encode())
    except FileExistsError:
        raise exists from None
    return path


def upgrade_notes(texts: Iterable[str]) -> list[str]:
    """What to tell someone who has saved these guards in a repository."""
    return [_UPGRADE_FIRST] if any(map(needs_1_2, texts)) else []


def needs_1_2(text: str) -> bool:
    """Whether a guard, which must parse, has anything that the `check` of 1.1 refuses."""
    table = tomllib.loads(text)
    matchers = [(kind, matcher) for kind in _KEYS_OF_1_1 for matcher in table.get(kind, ())]
    examples = [
        one for some in table.get("examples", {}).values() for one in (some if isinstance(some, list) else [some])
    ]
    runs = [
        run for _, one in matchers for run in ([one["run"]] if isinstance(one.get("run"), str) else one.get("run", ()))
    ]
    return (
        bool(table.keys() - {"message", "action", "examples", *_KEYS_OF_1_1})
        or any(matcher.keys() - _KEYS_OF_1_1[kind] for kind, matcher in matchers)
        or any("/" in run.split()[0] for run in runs)
        or any(isinstance(one, list) or (isinstance(one, dict) and one.keys() & {"exit", "finish"}) for one in examples)
    )
