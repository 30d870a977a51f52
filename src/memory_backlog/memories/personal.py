"""The personal guard for a memory that has no mirror. The global hook offers it, and `guard new` writes it."""

import os
from pathlib import Path

from memory_backlog.capture.correction import slug_for
from memory_backlog.drafts.draft import Draft
from memory_backlog.drafts.literal import mirror_drafts
from memory_backlog.git.locate import Location
from memory_backlog.memories.feedback import read_memory
from memory_backlog.memories.folders import memory_files, memory_folders, users_memory_folders
from memory_backlog.mirror.entry import Entry
from memory_backlog.redaction import Rules


def find_memory(slug: str, location: Location | None) -> Path | None:
    """Projects may each have a memory of one name. The newest is the one whose guard was just offered."""
    folders = [*users_memory_folders(), *(memory_folders(location).paths if location else ())]
    named = [path for path in memory_files(folders) if slug_for(path.stem) == slug and path.is_file()]
    return max(named, key=os.path.getmtime, default=None)


def personal_draft(memory: Path) -> Draft | None:
    if not (correction := read_memory(memory)):
        return None
    entry = Entry(slug_for(memory.stem), memory.name, correction.name, correction.description, correction.body)
    return next(iter(mirror_drafts(entry, Rules(), is_personal=True)), None)
