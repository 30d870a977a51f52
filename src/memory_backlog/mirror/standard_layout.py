"""A short cut for frontmatter laid out as we write it, which reads several times faster than the general way.

It must give what the general way would give, or nothing. A property test holds the two together.
"""

import re

from memory_backlog.mirror.entry import Status, Values

_REACH = 16_000
"""Even at four bytes a character, this much is within the limit on frontmatter."""

_PLAIN = r"(?!(?:null|Null|NULL)\s)\w(?:[^\r\n#]++|#(?=\S)|\n +(?=[^\s#]))*+"
_QUOTED = r"'(?:[^'\r\n]++|''|\n +(?=\S))*+'"
_TEXT = f"(?:null|({_PLAIN}|{_QUOTED}))"
_LAYOUT = re.compile(
    f"---\nsource: (?:{_PLAIN}|{_QUOTED}|null)\nname: {_TEXT}\ndescription: {_TEXT}\n"
    "status: (pending|issue-open|promoted|wontfix)\nissue: (?:null|([0-9]{1,9}))\n"
    f"promoted_in: {_TEXT}\nwontfix_reason: {_TEXT}\ncreated: (?P<quote>'?)([0-9-]{{10}})(?P=quote)\n---\n(?:\r?\n)*+"
)
_STATUSES = {status.value: status for status in Status}


def read_standard_layout(text: str) -> tuple[str | None, str | None, Values, str, int] | None:
    """The name, the description, the four values, the day, and where the body starts."""
    if not (match := _LAYOUT.match(text, 0, _REACH)):
        return None
    name, description, status, issue, promoted_in, reason, _, created = match.groups()
    number = int(issue) if issue else None
    values = Values(_STATUSES[status], number, promoted_in and _text(promoted_in), reason and _text(reason))
    return name and _text(name), description and _text(description), values, created, match.end()


def _text(written: str) -> str | None:
    if "\n" in written:
        written = " ".join([line.strip(" \t") for line in written.split("\n")])
    if written[0] == "'":
        written = written[1:-1].replace("''", "'")
    return written.strip() or None
