"""Private text in values that a person typed. A tick commits those values, and nobody reviews a tick's commit."""

from memory_backlog import redaction
from memory_backlog.errors import FileError
from memory_backlog.mirror.header import read_header
from memory_backlog.planning.history import DECLINED
from memory_backlog.sync.status_changes import FileChange

_FREE_TEXT = ("issue", "promoted_in", "wontfix_reason", "fixed_in")
"""The keys of a mirror, and of a local issue, that can take any words."""


def private_text_in(change: FileChange, rules: redaction.Rules) -> list[redaction.Redaction]:
    """Searches only the values that this change wrote."""
    # The loop's own reason names whoever closed the issue, which anyone who can read the mirror can see already.
    typed = [value for value in _values(change.after) - _values(change.before) if not DECLINED.fullmatch(value)]
    return [found for value in sorted(typed) for found in redaction.find(value, rules)]


def _values(data: bytes | None) -> set[str]:
    try:
        header = read_header((data or b"").decode(errors="replace"))
        return {value for key in _FREE_TEXT if header and (value := header.get(key))}
    except FileError:
        return set()
