"""What a call of an agent's tool would do: the commands that it runs, or the files that it writes.

Each reader takes the tool's input, the folder that the call starts in, and the disk. Claude Code's names for the
input's keys come first, and Gemini shares them. The second name is Copilot's, which it keeps in Claude Code's hook.
"""

from __future__ import annotations

import os

from memory_backlog.guards.activity import Activity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from memory_backlog.agents.edited_file import EditedFile
    from memory_backlog.guards.disk import Disk

    Tool = Callable[[object, str, Disk], Activity]

_EVERYWHERE = "replace_all", "allow_multiple"


def shell(given: object, cwd: str, disk: Disk) -> Activity:
    from memory_backlog.guards.shell.walk import read_call  # an edit need not pay for the shell's scanner

    return read_call(text_of(given, "command"), _absolute(cwd, text_of(given, "dir_path")), disk)


def write(given: object, cwd: str, disk: Disk) -> Activity:
    file = _file(given, cwd, disk)
    file.overwrite(text_of(given, "content", "file_text"))
    return Activity(writes=[file.as_write()])


def edit(given: object, cwd: str, disk: Disk) -> Activity:
    if isinstance(given, str):  # Copilot with a GPT model
        return patch(given, cwd, disk)
    return _edited(_file(given, cwd, disk), [given])


def multi_edit(given: object, cwd: str, disk: Disk) -> Activity:
    return _edited(_file(given, cwd, disk), list_of(given, "edits"))


def notebook_edit(given: object, cwd: str, disk: Disk) -> Activity:
    """Only the cell's source is judged, not the JSON around it."""
    file = _file(given, cwd, disk)
    mode = text_of(given, "edit_mode") or "replace"
    file.before = _cell_source(file.before, text_of(given, "cell_id")) if mode == "replace" else ""
    file.after = "" if mode == "delete" else text_of(given, "new_source")
    return Activity(writes=[file.as_write()])


def patch(given: object, cwd: str, disk: Disk) -> Activity:
    from memory_backlog.agents.patches import patch_writes

    return Activity(writes=patch_writes(given if isinstance(given, str) else text_of(given, "command"), cwd, disk))


def text_of(given: object, *keys: str) -> str:
    """The first of these keys that holds text. Anything that is missing or has another shape reads as empty."""
    values = map(given.get, keys) if isinstance(given, dict) else ()
    return next((value for value in values if isinstance(value, str)), "")


def list_of(given: object, key: str) -> list[object]:
    return value if isinstance(given, dict) and isinstance(value := given.get(key), list) else []


def _file(given: object, cwd: str, disk: Disk) -> EditedFile:
    from memory_backlog.agents.edited_file import EditedFile  # a shell command need not pay for it

    return EditedFile(_absolute(cwd, text_of(given, "file_path", "path", "notebook_path")), disk)


def _absolute(cwd: str, path: str) -> str:
    return os.path.normpath(os.path.join(cwd, os.path.expanduser(path)))


def _edited(file: EditedFile, edits: list[object]) -> Activity:
    for one in edits:
        old, new = text_of(one, "old_string", "old_str"), text_of(one, "new_string", "new_str")
        if old:
            file.replace(old, new, everywhere=isinstance(one, dict) and any(map(one.get, _EVERYWHERE)))
        else:
            file.overwrite(new)
    return Activity(writes=[file.as_write()])


def _cell_source(notebook: str, cell_id: str) -> str:
    import json

    try:
        cells = list_of(json.loads(notebook), "cells")
    except ValueError:
        return ""
    for number, cell in enumerate(cells):
        if cell_id in (text_of(cell, "id"), f"cell-{number}"):
            return text_of(cell, "source") or "".join(map(str, list_of(cell, "source")))
    return ""
