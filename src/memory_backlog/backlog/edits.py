"""Changes to several files that belong together, such as a verdict and the line in `AGENTS.md` that it cites."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from memory_backlog import files, links
from memory_backlog.errors import Failure, FileError


class Edits:
    """Nothing is written before `save`, so a file that refuses its change leaves all of the others as they were."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._changed: dict[str, tuple[str, str]] = {}
        """By real path, since two names may be links to one file: its path from the root, and its new text."""

    def real(self, path: str) -> str:
        with _naming(path):
            return links.follow(self.root, path)

    def change(self, path: str, edit: Callable[[str], str]) -> None:
        """`edit` is given the file's text, which is empty if there is no such file."""
        real = self.real(path)
        with _naming(path):
            old = self._changed[real][1] if real in self._changed else _text_if_any(real)
            if (new := edit(old)) != old:
                if len(new.encode()) > files.MAX_BYTES:
                    raise FileError("this edit would make the file larger than 1 MiB (shorten it)")
                self._changed[real] = path, new

    def save(self) -> list[str]:
        """Writes the files in the order in which they were changed, and returns their paths."""
        for real, (_, text) in self._changed.items():
            files.write_text(real, text)
        return [path for path, _ in self._changed.values()]


def _text_if_any(real: str) -> str:
    return files.read_text(real) if os.path.exists(real) else ""


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        raise Failure(error.at(path)) from None
