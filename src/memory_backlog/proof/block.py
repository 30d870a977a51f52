"""Reading the instruction block: the part of `AGENTS.md` that has one line for each rule.

    <!-- memory-backlog:rules -->

    - Answer in short sentences ([why](docs/wiki/memory-feedback/feedback-brief.md))

    <!-- /memory-backlog:rules -->

A rule's line is known by the link to its mirror, so people may reword the rest of it.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote

from memory_backlog.errors import FileError
from memory_backlog.files import without_bom
from memory_backlog.markdown import lines_outside_code

OPENING, CLOSING = "<!-- memory-backlog:rules -->", "<!-- /memory-backlog:rules -->"

_MIRROR_LINK = r"(?<!\\)\]\(<?(?:[^()\s]*/)?([^()\s/]+)\.md[>#)\s]"
_CONFLICT = ("<<<<<<< ", ">>>>>>> ")


class Block(NamedTuple):
    """Each number is an index into the file's lines, as `markdown.split_lines` gives them."""

    start: int
    end: int
    """The lines of the opening and the closing marker."""
    rules: dict[str, int]
    """The line that has each slug's link, in the file's order."""


def read_block(text: str) -> Block | None:
    """None if the file has no block. Raises FileError if its markers are not one pair, in order."""
    if "memory-backlog:rules" not in text:
        return None
    lines = dict(lines_outside_code(without_bom(text)))
    starts, ends = ([index for index, line in lines.items() if line.strip() == mark] for mark in (OPENING, CLOSING))
    if not starts and not ends:
        return None
    is_pair, marks = len(starts) == len(ends) == 1, starts + ends
    for index, line in lines.items():
        if line.startswith(_CONFLICT) and (not is_pair or min(marks) < index < max(marks)):
            advice = "keep the rules of both sides, and delete git's conflict markers"
            raise FileError(f"the block of rules has a merge conflict ({advice})", index + 1)
    for marker, found in ((OPENING, starts), (CLOSING, ends)):
        if len(found) > 1:
            raise FileError(f"{marker} is there more than once (merge the blocks of rules into one)", found[1] + 1)
    if not starts or (ends and ends[0] < starts[0]):
        raise FileError(f"the block of rules has no start (put {OPENING} on a line above its rules)", ends[0] + 1)
    if not ends:
        raise FileError(f"the block of rules has no end (put {CLOSING} on a line below its rules)", starts[0] + 1)
    inside = "\n".join(lines.get(index, "") for index in range(starts[0] + 1, ends[0]))
    rules: dict[str, int] = {}
    for index, line in enumerate(_without_comments(inside).split("\n"), starts[0] + 1):
        for name in re.findall(_MIRROR_LINK, line):
            rules.setdefault(unquote(name), index)
    return Block(starts[0], ends[0], rules)


def _without_comments(text: str) -> str:
    """A rule that someone commented out is gone. The lines keep their numbers."""
    return re.sub(r"(?ms)^[-* \t]*+<!--.*?(?:-->|\Z)", lambda comment: "\n" * comment[0].count("\n"), text)
