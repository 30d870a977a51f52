"""Changes to several files that belong together, such as a verdict and the line in `AGENTS.md` that it cites."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files, links
from memory_backlog.errors import Failure, FileError


class Rewrite(NamedTuple):
    """One file's text before and after. None stands for no file."""

    path: str
    real: str
    before: str | None
    after: str | None


class Edits:
    """All of the changes are saved, or none."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._edits: list[tuple[str, Callable[[str], str | None]]] = []

    def real(self, path: str) -> str:
        with _naming(path):
            return links.follow(self.root, path)

    def change(self, path: str, edit: Callable[[str], str]) -> None:
        """`save` gives `edit` the file's text, which is empty if there is no such file."""
        self._edits.append((path, edit))

    def replace(self, path: str, expected: str, text: str) -> None:
        def replaced(current: str) -> str:
            if current != expected:
                raise FileError("somebody has changed it meanwhile (run the command again)")
            return text

        self.change(path, replaced)

    def remove(self, path: str) -> None:
        self._edits.append((path, lambda _: None))

    def save(self) -> list[Rewrite]:
        """Writes the files in the order in which they were changed. `undo` takes the result back."""
        with one_at_a_time(self.root):
            rewrites = self._planned()
            try:
                for one in rewrites:
                    _put(one.real, one.after)
            except BaseException:
                _restore([one for one in rewrites if _text_at(one.real) == one.after])
                raise
        return rewrites

    def _planned(self) -> list[Rewrite]:
        by_real: dict[str, Rewrite] = {}  # two names may be links to one file
        for path, edit in self._edits:
            real = self.real(path)
            with _naming(path):
                one = by_real.get(real) or Rewrite(path, real, before := _text_at(real), before or "")
                after = edit(one.after or "")
                if after and len(after.encode()) > files.MAX_BYTES:
                    raise FileError("this edit would make the file larger than 1 MiB (shorten it)")
            by_real[real] = one._replace(after=after)
        return [one for one in by_real.values() if one.after not in (one.before, one.before or "")]


def undo(root: Path, rewrites: Sequence[Rewrite]) -> None:
    """Puts the files back as they were, unless somebody has changed one of them since."""
    with one_at_a_time(root):
        for last in {one.real: one for one in rewrites}.values():
            with _naming(last.path):
                if _text_at(last.real) != last.after:
                    raise Failure(f"{last.path} has been changed since, so nothing is taken back")
        _restore(rewrites)


@contextmanager
def one_at_a_time(root: Path) -> Iterator[None]:
    """Waits while another command edits this working tree, as agents run several at once."""
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(root / ".memory-backlog.lock"):
            yield
    else:
        import fcntl

        folder = os.open(root, os.O_RDONLY)  # a lock file could not go in `.git`, which sandboxes make read-only
        try:
            with suppress(OSError):  # NFS locks no folder
                fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)


def _restore(rewrites: Sequence[Rewrite]) -> None:
    for one in reversed(rewrites):
        _put(one.real, one.before)


def _put(real: str, text: str | None) -> None:
    if text is None:
        os.unlink(real)
    else:
        files.write_text(real, text)


def _text_at(real: str) -> str | None:
    return files.read_text(real) if os.path.exists(real) else None


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        raise Failure(error.at(path)) from None
