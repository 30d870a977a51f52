"""A file that keeps what is costly to work out, such as parsed guards. If it is damaged, it is as if it were empty."""

from __future__ import annotations

import marshal
import os
from zlib import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_cache(path: str, version: str) -> dict[Any, Any] | None:
    """The format is `marshal`, which needs no import. It holds strings, lists and dicts, and nothing in it is run."""
    try:
        with open(path, "rb") as file:
            written_by, checksum, data = file.read().split(b"\0", 2)
        return dict(marshal.loads(data)) if written_by == version.encode() and int(checksum) == crc32(data) else None
    except (OSError, ValueError, EOFError, TypeError):
        return None


def write_cache(path: str, version: str, values: dict[Any, Any]) -> None:
    """Hooks run in parallel, so one may read what another has half written. The checksum tells it so."""
    data = marshal.dumps(values)
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(b"%s\0%d\0%s" % (version.encode(), crc32(data), data))
    except OSError:
        pass  # in a read-only folder, the work is done on each call
