"""Which of a step's files a session wrote, which decides whether it owes the step at the end of its turn.

The session has a note `time path content event` for each write. The path, and the content before, are digests.
"""

from __future__ import annotations

import os

from memory_backlog.guards.disk import read_regular
from memory_backlog.hook.records import digest, now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from memory_backlog.guards.activity import FileWrite
    from memory_backlog.hook.call import Call

_MOST_NOTED = 200
"""Of one call's writes."""


def note_writes(call: Call, root: str, key: str, writes: list[FileWrite]) -> None:
    """What git brings in is not the session's work. And later, a deleted file could not be told from an ignored one."""
    writes = [write for write in writes if write.on != "rewrite"][:_MOST_NOTED]
    ignored = call.disk.ignored(write.path for write in writes if write.on == "delete")
    for write in writes:
        if write.path not in ignored:
            call.session.add(f"{now()} {digest(write.path)} {_content(write.path)} {write.on}", "wrote", key)
    if writes and digest(root) not in call.session.notes("wrote in"):
        call.session.add(digest(root), "wrote in")


def roots_written_in(call: Call) -> list[str]:
    """No path is stored, so they are looked for: the session's worktrees, and the checkouts at or in its folder."""
    if not (noted := call.session.notes("wrote in")):
        return []
    checkouts = filter(None, [call.checkout, call.disk.checkout(call.cwd)])
    roots = [root for checkout in checkouts for root in (checkout.root, *checkout.worktrees())]
    roots += [os.path.join(call.start, name) for name in call.disk.listing(call.start)]
    return [root for root in roots if digest(root) in noted]


class Written:
    """The files that the session wrote after a time."""

    def __init__(self, call: Call, key: str, since: str) -> None:
        rows = [row for note in call.session.notes("wrote", key) if note > since and len(row := note.split()) == 4]
        self.before = {name: content for _, name, content, _ in reversed(rows)}
        """What each held before the first of these writes."""
        self._deleted = {name for _, name, _, on in rows if on == "delete"}

    def has_changed_one(self, files: Iterable[str]) -> bool:
        """`files` are the absolute paths of the step's files that exist now."""
        contents = dict.fromkeys(self._deleted, "none")
        contents |= {name: _content(path) for path in files if (name := digest(path)) in self.before}
        return any(content != self.before[name] for name, content in contents.items())


def _content(path: str) -> str:
    try:
        return digest(read_regular(path, 1 << 24) or os.stat(path).st_size)
    except (OSError, ValueError):
        return "none"
