"""What `place` has done for this person, across repositories, so that it can be undone and never redone."""

import json
import os
from pathlib import Path

from memory_backlog import files
from memory_backlog.errors import Failure

VERSION = 1

Placements = dict[str, str | None]
"""The absolute path of each placed memory's mirror. None once a placement was undone."""


def load_placements() -> Placements:
    try:
        stored = json.loads(_file().read_bytes())
        if stored["version"] > VERSION:
            raise Failure(f"{_file()} was written by a newer memory-backlog; upgrade this one")
        return dict(stored["placements"])
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise Failure(f"{_file()} is damaged; delete it, and undo again any placement that comes back") from None


def save_placements(placements: Placements) -> None:
    files.write_text(_file(), json.dumps({"version": VERSION, "placements": placements}, indent=1) + "\n")


def _file() -> Path:
    folder = os.path.expanduser(os.environ.get("XDG_STATE_HOME") or "~/.local/state")
    return Path(folder, "memory-backlog/placements.json")
