"""The patch format of Codex's `apply_patch` tool, which Copilot also uses with GPT models.

A patch has a section for each file, which starts `*** Add File: path`, `*** Delete File: path` or
`*** Update File: path`. An update may go on with `*** Move to: path`, and then has hunks like a unified diff's, but
with no line numbers.
"""

from __future__ import annotations

import os

from memory_backlog.agents.edited_file import EditedFile
from memory_backlog.guards.activity import FileWrite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.guards.disk import Disk

_ADD, _DELETE, _UPDATE, _MOVE = "*** Add File", "*** Delete File", "*** Update File", "*** Move to"


def patch_writes(patch: str, cwd: str, disk: Disk) -> list[FileWrite]:
    writes = []
    for kind, name, lines in _sections(patch):
        path = os.path.join(cwd, name)
        if kind == _DELETE:
            writes.append(_deletion(path, disk))
            continue
        file = EditedFile(path, disk)
        if kind == _ADD:
            file.overwrite(_side(lines, "+"))
        else:
            _update(file, lines)
        if lines and lines[0].startswith(_MOVE):
            writes.append(_deletion(path, disk))
            file.move_to(os.path.join(cwd, lines[0].partition(":")[2].strip()))
        writes.append(file.as_write())
    rewritten = {write.path for write in writes if write.on != "delete"}  # models delete and add a file to replace it
    return [write for write in writes if write.on != "delete" or write.path not in rewritten]


def _sections(patch: str) -> list[tuple[str, str, list[str]]]:
    sections: list[tuple[str, str, list[str]]] = []
    for line in patch.replace("\r\n", "\n").partition("\n*** End Patch")[0].split("\n"):
        is_in_hunk = bool(sections) and sections[-1][0] == _UPDATE  # elsewhere, a heading may be indented
        kind, _, name = (line if is_in_hunk else line.lstrip()).partition(":")
        if kind in (_ADD, _DELETE, _UPDATE):
            sections.append((kind, name.strip(), []))
        elif sections:
            sections[-1][2].append(line)
    return sections


def _update(file: EditedFile, lines: list[str]) -> None:
    for hunk in "\n".join(["", *lines]).split("\n@@"):
        body = hunk.split("\n")[1:]
        file.replace_lines(_side(body, " -"), _side(body, " +"))


def _side(lines: list[str], signs: str) -> str:
    """The text of the lines that start with one of `signs`. An empty line is on both sides of a hunk."""
    return "".join(f"{line[1:]}\n" for line in lines if line[:1] in signs)


def _deletion(path: str, disk: Disk) -> FileWrite:
    return FileWrite(disk.real_parent(path), "delete")
