"""How often each guard matched in this clone. The time, the action and the guard are kept, never what matched.

There is one tab-separated file for each day (UTC), so hooks that run at once only ever append, and old counts are
dropped by deleting a file. Counts are never worth failing for, so trouble with the disk is ignored.
"""

from __future__ import annotations

import os
import time

from memory_backlog.user_folders import stand_in_for

TYPE_CHECKING = False  # the hook imports this module, and cannot afford `typing` or `collections`
if TYPE_CHECKING:
    from collections import Counter

DAYS_KEPT = 30

_WINDOW = DAYS_KEPT * 24 * 60 * 60


def record(private_dir: str | os.PathLike[str], actions: dict[str, str], now: float) -> None:
    """Counts one match for each guard in `actions`, which maps a guard's name to its action."""
    folder, oldest = os.path.join(private_dir, "hits"), _file_name(now - _WINDOW)
    rows = [b"%d\t%s\t%s\n" % (now, action.encode(), name.encode("unicode_escape")) for name, action in actions.items()]
    try:
        os.makedirs(folder, exist_ok=True)
        with open(os.path.join(folder, _file_name(now)), "ab", buffering=0) as file:
            file.write(b"".join(rows))
        for name in os.listdir(folder):
            if name < oldest:
                os.unlink(os.path.join(folder, name))
    except OSError:
        pass


def recent(private_dir: str | os.PathLike[str], now: float | None = None) -> Counter[str]:
    """The number of matches for each guard's name in the last 30 days."""
    from collections import Counter
    from contextlib import suppress
    from pathlib import Path

    since, counts = (time.time() if now is None else now) - _WINDOW, Counter[str]()
    for path in (*Path(private_dir).glob("hits/*"), *Path(stand_in_for(private_dir)).glob("hits/*")):
        with suppress(OSError):
            for row in path.read_bytes().splitlines():
                with suppress(ValueError):  # such as a row that a full disk cut short
                    moment, _, name = row.split(b"\t")
                    if int(moment) >= since:
                        counts[name.decode("unicode_escape")] += 1
    return counts


def _file_name(moment: float) -> str:
    return time.strftime("%Y-%m-%d.tsv", time.gmtime(moment))
