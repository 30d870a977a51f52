"""The mirror folder: which of its files are entries."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files
from memory_backlog.errors import FileError
from memory_backlog.mirror.entry import Entry
from memory_backlog.mirror.reading import read_entry


class Mirror(NamedTuple):
    entry: Entry
    data: bytes

    @property
    def path(self) -> str:
        return self.entry.path

    @property
    def text(self) -> str:
        return self.data.decode()


class Broken(NamedTuple):
    path: str
    error: FileError


def is_entry_name(name: str) -> bool:
    return name.endswith(".md") and not name.startswith(".") and name.lower() != "readme.md"


def mirror_paths(root: Path, mirror_dir: str) -> list[str]:
    """Links are left out: one could lead to a file that nobody reviewed."""
    try:
        with os.scandir(root / mirror_dir) as found:
            names = [item.name for item in found if is_entry_name(item.name) and item.is_file(follow_symlinks=False)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [f"{mirror_dir}/{name}" for name in sorted(names, key=lambda name: name[:-3])]


def read_mirror(root: Path, path: str) -> Mirror | Broken:
    try:
        return parse_mirror(path, files.read_bytes(f"{root}/{path}"))
    except FileError as error:
        return Broken(path, error)


def parse_mirror(path: str, data: bytes) -> Mirror | Broken:
    try:
        if not path.isascii() and any("\ud800" <= character <= "\udfff" for character in path):
            raise FileError("the file's name is not UTF-8 (rename it)")
        return Mirror(read_entry(path, files.decode(data)), data)
    except FileError as error:
        return Broken(path, error)


def read_folder(root: Path, mirror_dir: str) -> Iterator[Mirror | Broken]:
    return (read_mirror(root, path) for path in mirror_paths(root, mirror_dir))
