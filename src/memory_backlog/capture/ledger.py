"""What this clone has mirrored. Digests tell a changed memory from a reviewer's edit, so the ledger holds no text."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from memory_backlog.capture import store


class Row(NamedTuple):
    """What the ledger knows of one memory."""

    slug: str = ""
    memory: str = ""
    """The digest of the memory's text when it was last mirrored."""
    mirrors: tuple[str, ...] = ()
    """Digests of the mirrors written from it. Another branch or worktree may still have an older one."""
    skipped: bool = False


class Ledger:
    """`ledger.json` is saved once, when a run ends. A run that is killed first leaves its rows in a journal."""

    def __init__(self, folder: Path) -> None:
        self._file, self._journal = folder / "ledger.json", folder / "ledger.journal"
        self._saved = store.load(self._file, "memories", _rows, "skip again the memories that you had skipped")
        self.rows = self._saved | _load_journal(self._journal)
        """By the memory's path: absolute, or from the repository's root if the memory is kept there."""

    def record_now(self, memory: str, row: Row) -> None:
        """Sets a row that survives even if this process is killed in the next moment."""
        self.rows[memory] = row
        with self._journal.open("a") as journal:
            journal.write("\n" + json.dumps({memory: row._asdict()}))

    def save(self) -> None:
        if self.rows != self._saved:
            store.save(self._file, "memories", {memory: row._asdict() for memory, row in self.rows.items()})
        self._journal.unlink(missing_ok=True)


@contextmanager
def open_ledger(folder: Path, read_only: bool = False) -> Iterator[Ledger]:
    """Holds a lock while the ledger is in use, as hooks run in parallel, and saves it afterwards."""
    if read_only:
        yield Ledger(folder)
        return
    folder.mkdir(exist_ok=True)
    with _locked(folder / "ledger.lock"):
        ledger = Ledger(folder)
        try:
            yield ledger
        finally:
            ledger.save()


def _load_journal(path: Path) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    with suppress(FileNotFoundError):
        for line in path.read_bytes().splitlines():
            with suppress(*store.DAMAGE):  # the run was killed in the middle of this line
                rows |= _rows(json.loads(line))
    return rows


def _rows(stored: dict[str, Any]) -> dict[str, Row]:
    return {key: Row(row["slug"], row["memory"], tuple(row["mirrors"]), row["skipped"]) for key, row in stored.items()}


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(path):
            yield
    else:
        import fcntl  # importing filelock would take half of the hook's time

        with path.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield
