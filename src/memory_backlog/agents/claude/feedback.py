"""Which of Claude Code's memories are feedback, and the correction that one holds."""

import re
from pathlib import Path

from memory_backlog import files
from memory_backlog.capture.correction import Correction
from memory_backlog.errors import FileError
from memory_backlog.markdown import lines_outside_code
from memory_backlog.mirror.header import read_header
from memory_backlog.mirror.reading import says_off, tidy

_SAYS_FEEDBACK = rb"""(?im)^[ \t]*type:[ \t]*["']?feedback\b"""
_HEADING = r"(?m)^ {0,3}(?:#{1,6}[ \t]++(\S.*)|(\S.*+)\n=+[ \t]*$)"


def read_memory(path: Path) -> Correction | None:
    """None for a file that is no feedback memory, or that asks never to be mirrored."""
    is_feedback = path.name.lower().startswith(("feedback_", "feedback-"))
    data = b""
    try:
        data = files.read_bytes(path)
        text = files.decode(data).replace("\r\n", "\n").replace("\r", "\n")
        header = read_header(text)
    except FileError:
        if is_feedback or re.search(_SAYS_FEEDBACK, data):
            raise
        return None
    types = [header.get("type"), header.get_nested("metadata", "type")] if header else []
    body = tidy(header.body if header else text.removeprefix("\ufeff"))
    if not (is_feedback or "feedback" in [kind.lower() for kind in types if kind]) or says_off(body):
        return None
    if not header:
        return Correction(_first_heading(body), "", body, path.name)
    return Correction(header.get("name") or _first_heading(body), header.get("description") or "", body, path.name)


def _first_heading(body: str) -> str:
    """A `#` line inside a code block is a shell comment, but ruling that out is slow, so it is done only if need be."""
    first = re.search(_HEADING, body)
    if first and first.start():
        first = re.search(_HEADING, "\n".join(line for _, line in lines_outside_code(body)))
    return re.sub(r"\s#+$", "", (first[1] or first[2]).strip()).rstrip() if first else ""
