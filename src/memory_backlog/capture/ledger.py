"""What this clone has mirrored: digests that tell a changed memory from a reviewer's edit. It holds no text."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files
from memory_backlog.errors import Failure

VERSION = 1


class Row(NamedTuple):
    slug: str = ""
    memory: str = ""
    """The digest of the memory's text when it was last mirrored."""
    mirrors: tuple[str, ...] = ()
    """Digests of the mirrors written from it. Another branch or worktree may still have an older one."""
    skipped: bool = False


Ledger = dict[str, Row]
"""By the memory's path: absolute, or from the repository's root if it is kept there."""


@contextmanager
def open_ledger(folder: Path, read_only: bool = False) -> Iterator[Ledger]:
    """Holds a lock while the ledger is in use, as hooks run in parallel, and saves it if it changed."""
    path = folder / "ledger.json"
    if read_only:
        yield _load(path)
        return
    folder.mkdir(exist_ok=True)
    with _locked(folder / "ledger.lock"):
        ledger = _load(path)
        before = dict(ledger)
        try:
            yield ledger
        finally:
            if ledger != before:
                memories = {memory: row._asdict() for memory, row in ledger.items()}
                files.write_text(path, json.dumps({"version": VERSION, "memories": memories}, indent=1) + "\n")


def _load(path: Path) -> Ledger:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise Failure(f"{path} was written by a newer memory-backlog; upgrade this one")
        rows = stored["memories"].items()
        return {memory: Row(row["slug"], row["memory"], tuple(row["mirrors"]), row["skipped"]) for memory, row in rows}
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        # Starting afresh unasked would mirror the memories that a person chose to skip.
        raise Failure(f"{path} is damaged; delete it, and skip again the memories that you had skipped") from None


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
