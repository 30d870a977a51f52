"""Which of Claude Code's memories are feedback, and the correction that one holds."""

import re
from pathlib import Path

from memory_backlog import files, links
from memory_backlog.capture.correction import Correction
from memory_backlog.errors import FileError
from memory_backlog.files import without_bom
from memory_backlog.git.locate import find_checkout
from memory_backlog.markdown import lines_outside_code
from memory_backlog.mirror.header import MAX_HEADER_BYTES, read_header
from memory_backlog.mirror.reading import says_off, tidy

_SAYS_FEEDBACK = rb"""(?im)(?:^[ \t]*|[{,] ?)type:[ \t]*["']?feedback\b"""
_HEADING = r"(?m)^ {0,3}(?:#{1,6}[ \t]++(\S.*)|(\S.*+)\n=+[ \t]*$)"


def read_memory(path: Path) -> Correction | None:
    """None for a file that is no feedback memory, or that asks never to be mirrored.

    Raises FileError for a file that may be a feedback memory but cannot be read.
    """
    if path.is_symlink() and (checkout := find_checkout(path.parent)):
        links.follow(checkout.root, str(path.relative_to(checkout.root)))
    if not path.is_file():
        raise FileError("it cannot be read as a file")
    is_feedback = path.name.lower().startswith(("feedback_", "feedback-"))
    try:
        text = files.read_text(path).replace("\r\n", "\n").replace("\r", "\n")
        header = read_header(text)
    except FileError:
        if is_feedback or _may_say_feedback(path):
            raise
        return None
    types = [header.get("type"), header.get_nested("metadata", "type")] if header else []
    body = tidy(header.body if header else without_bom(text))
    if not (is_feedback or "feedback" in [kind.lower() for kind in types if kind]) or says_off(body):
        return None
    name, description = (header.get("name"), header.get("description")) if header else (None, None)
    return Correction(name or _first_heading(body), description or "", body, path.name)


def _may_say_feedback(path: Path) -> bool:
    """Looks for the type in a file that is too large, malformed or not UTF-8. Without its NULs, UTF-16 is ASCII."""
    try:
        with path.open("rb") as file:
            return re.search(_SAYS_FEEDBACK, file.read(2 * MAX_HEADER_BYTES).replace(b"\0", b"")) is not None
    except OSError:
        return True


def _first_heading(body: str) -> str:
    """A `#` line in a code block is no heading. Ruling that out is slow, and needless for the very first line."""
    first = re.search(_HEADING, body)
    if first and first.start():
        first = re.search(_HEADING, "\n".join(line for _, line in lines_outside_code(body)))
    return re.sub(r"\s#+$", "", (first[1] or first[2]).strip()).rstrip() if first else ""
