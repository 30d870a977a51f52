"""How often each guard matched in this clone. The guard, the time and the action are kept, never what matched.

There is one file of JSON lines for each day (UTC), so hooks that run at once only ever append, and old counts are
dropped by deleting a file.
"""

import json
import os
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress

DAYS_KEPT = 30

_WINDOW = DAYS_KEPT * 24 * 60 * 60


def record(private_dir: str | os.PathLike[str], actions: Mapping[str, str], now: float) -> None:
    """Counts one match for each guard in `actions`, which maps a guard's name to its action."""
    folder = os.path.join(private_dir, "hits")
    os.makedirs(folder, exist_ok=True)
    lines = [json.dumps({"guard": name, "time": int(now), "action": action}) for name, action in actions.items()]
    with open(os.path.join(folder, _file_name(now)), "ab", buffering=0) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
    oldest = _file_name(now - _WINDOW)
    for name in os.listdir(folder):
        if name < oldest:
            with suppress(FileNotFoundError):  # another hook was quicker
                os.unlink(os.path.join(folder, name))


def recent(private_dir: str | os.PathLike[str], now: float | None = None) -> Counter[str]:
    """The number of matches for each guard's name in the last 30 days. What cannot be read is not counted."""
    since = (time.time() if now is None else now) - _WINDOW
    counts = Counter[str]()
    for line in _lines(os.path.join(private_dir, "hits")):
        with suppress(ValueError, LookupError, TypeError):  # such as a line that a full disk cut short
            hit = json.loads(line)
            if hit["time"] >= since:
                counts[hit["guard"]] += 1
    return counts


def _file_name(moment: float) -> str:
    return time.strftime("%Y-%m-%d.jsonl", time.gmtime(moment))


def _lines(folder: str) -> Iterator[bytes]:
    with suppress(OSError):
        for name in os.listdir(folder):
            with suppress(OSError), open(os.path.join(folder, name), "rb") as file:
                yield from file
