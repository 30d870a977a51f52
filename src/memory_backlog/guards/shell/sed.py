"""The text that a sed script puts into a file, as far as it can be read without running the script."""

import re

from memory_backlog.guards.shell.output import unescape
from memory_backlog.guards.shell.syntax import UNKNOWN

_ADDRESS = r"(?:[\d$,+~!I\s;{}]|/(?:\\.|[^\\/])*+/)*+"
_FIELD = r"(?:\\.|(?!(?P=mark))[^\\])*+"
_SUBSTITUTE = rf"s(?P<mark>[^\w\s\\])(?P<old>{_FIELD})(?P=mark)(?P<new>{_FIELD})(?P=mark)\w*+"
_INSERT = r"[aic] *+\\?\n?(?P<lines>(?:\\.|[^\\\n])*+)"
_COMMAND = re.compile(rf"{_ADDRESS}(?:{_SUBSTITUTE}|{_INSERT}|[dDgGhHnNpPqx])", re.DOTALL)


def inserted_by(script: str) -> str:
    """The replacement of each `s/old/new/`, amid what is left of its line, and the lines of `a`, `i` and `c`."""
    pieces, position = [], 0
    while found := _COMMAND.match(script, position):
        position = found.end()
        if found["new"]:
            new = re.sub(r"\\.|&", lambda part: _in_replacement(part[0]), found["new"], flags=re.DOTALL)
            before = "" if found["old"].startswith(("^", ".*")) else UNKNOWN
            after = "" if found["old"].endswith(("$", ".*")) else UNKNOWN
            pieces.append(f"{before}{new}{after}\n")
        elif found["lines"]:
            pieces.append(unescape(found["lines"].replace("\\\n", "\n")) + "\n")
    return "".join(pieces)


def _in_replacement(special: str) -> str:
    """`&` and a numbered group stand for text of the file."""
    if special == "&" or special[1].isdigit():
        return UNKNOWN
    return {"n": "\n", "t": "\t"}.get(special[1], special[1])
