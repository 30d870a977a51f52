"""Putting our hooks in the agents' settings files, and taking them out."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files
from memory_backlog.agents.hooks_file import Hook, hooks_in, is_guard_hook, parse_settings
from memory_backlog.errors import Failure, FileError
from memory_backlog.install.editing import Empties, with_command, with_hook, without_hooks
from memory_backlog.install.targets import Target, counterparts, own_program
from memory_backlog.user_folders import state_folder


class _Change(NamedTuple):
    target: Target
    path: str
    before: str | None
    after: str | None
    """None stands for no file."""
    empties: Empties


def install_hooks(targets: Iterable[Target]) -> dict[str, bool]:
    """Adds the hooks that are missing, and mends outdated ones. Returns whether each file changed, by its name."""
    return _apply({target: target.hooks(own_program()) for target in targets})


def remove_hooks(targets: Iterable[Target]) -> dict[str, bool]:
    return _apply({target: [] for target in targets})


def _apply(wanted: dict[Target, list[Hook]]) -> dict[str, bool]:
    """Every change is planned first, so that no file is written if one is broken. Two agents may share a file."""
    changes = {target.name: _plan(target, hooks) for target, hooks in wanted.items()}
    for change in changes.values():
        if change.after != change.before:
            _save(change)
    return {name: change.after != change.before for name, change in changes.items()}


def _plan(target: Target, wanted: list[Hook]) -> _Change:
    try:
        path, before = target.real_path(), target.read()
        present = list(hooks_in(parse_settings(before or "", target.file.allows_comments)))
        empties = _load_empties(path) if any(map(target.owns, present)) else {}
        text = before
        for hook in wanted:
            if not (alike := counterparts(hook, present)):
                text = with_hook(text, hook, target.agent.timeout if is_guard_hook(hook) else None, empties)
            elif text and hook not in alike and (outdated := next(filter(target.owns, alike), None)):
                text = with_command(text, outdated, hook.command)
    except FileError as error:
        raise Failure(f"{error.at(target.name)}. The file was not changed; mend it and try again") from None

    def is_unwanted(hook: Hook, earlier: list[Hook]) -> bool:
        return target.owns(hook) and (hook not in wanted or hook in earlier)

    after = text and without_hooks(text, is_unwanted, empties)
    if after is None and before is not None and os.path.islink(Path(target.root or "", target.name)):
        after = "{}\n"  # the link is the user's, and must not be left leading nowhere
    return _Change(target, path, before, after, empties if wanted else {})


def _save(change: _Change) -> None:
    if change.after is not None:
        files.write_text(change.path, change.after)
    else:
        os.unlink(change.path)
        if change.target.root:
            with suppress(OSError):  # it holds other files, or is a link
                (change.target.root / change.target.name).parent.rmdir()
    with suppress(OSError):  # without this note, `--remove` also takes out what was empty, which means the same
        if change.empties:
            files.write_text(_empties_file(change.path), json.dumps(change.empties))
        else:
            os.unlink(_empties_file(change.path))


def _load_empties(path: str) -> Empties:
    try:
        stored = parse_settings(files.read_text(_empties_file(path)))
    except FileError:
        return {}
    is_sound = all(isinstance(text, str) and "".join(text.split()) in ("", "{}", "[]") for text in stored.values())
    return stored if is_sound else {}


def _empties_file(path: str) -> Path:
    return Path(state_folder()) / "settings" / f"{hashlib.sha256(os.fsencode(path)).hexdigest()[:32]}.json"
