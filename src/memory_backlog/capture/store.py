"""A JSON file that names its version, so that an older release refuses what a newer one wrote."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from memory_backlog import files
from memory_backlog.errors import Failure

VERSION = 1
DAMAGE = ValueError, KeyError, TypeError, AttributeError, RecursionError

Value = TypeVar("Value")


def load(path: Path, key: str, read: Callable[[Any], dict[str, Value]], redo: str) -> dict[str, Value]:
    """A damaged file is an error, since starting afresh would forget a person's choices. `redo` names those."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise Failure(f"{path} was written by a newer memory-backlog; upgrade this one")
        return read(stored[key])
    except FileNotFoundError:
        return {}
    except DAMAGE:
        raise Failure(f"{path} is damaged; delete it, and {redo}") from None


def save(path: Path, key: str, rows: Mapping[str, object]) -> None:
    files.write_text(path, json.dumps({"version": VERSION, key: rows}, indent=1) + "\n")
