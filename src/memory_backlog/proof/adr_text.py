"""What a decision record says of itself, in the styles that people write.

Those are a heading with its text below (Nygard), a list or front matter (MADR), bold labels, and tables.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from memory_backlog.files import without_bom
from memory_backlog.markdown import lines_outside_code

Link = tuple[str, int]
"""A verb, and the number of the record that it is about."""

RETURNS = {"supersedes": "superseded by", "superseded by": "supersedes", "amends": "amended by", "amended by": "amends"}
NOT_IN_FORCE = (
    *("proposed", "draft", "pending", "in review", "under review", "unaccepted"),
    *("rejected", "declined", "withdrawn", "abandoned", "deprecated", "obsolete", "retired", "inactive", "superseded"),
)

_IN_FORCE = ("accepted", "approved", "adopted", "implemented", "active", "amended")
_LINE_LENGTH, _VALUE_LINES = 1000, 12
"""No label needs more, and the limits keep the work on each line bounded."""

_STATUS_LABEL = r"(?:^[-+>#\d.\s]*+|[|\u00b7.,;]\s*+)status\s*+(?:[:|\uff1a\u2014-]|$)"
_STATUS_WORD = rf"\b(?:{'|'.join(NOT_IN_FORCE + _IN_FORCE)})\b"
_NEGATED = rf"(?:\b(?:not|never|no longer|to be|until|once)|\b\w+n't)(?: \w++){{0,2}}? (?:{'|'.join(_IN_FORCE)})\b"
_PARTLY = r"\b(?:part\w*+|mostly|largely) superseded\b|\bsuperseded (?:in part|part\w*+)"
_LATER_SUPERSEDED = r"(?:^|[^\w\s]|\b(?:later|now|then))\s*+superseded by\b"
_VERB = rf"\b({'|'.join(RETURNS)})\b".replace(" ", "[- ]")
_MARKDOWN_LINK = r"\[([^\[\]]*+)\]\(([^()]*+)\)"
_RECORD = r"\badr[- #]*+(\d{1,6})\b"
_TARGET = rf"\W*+(?:{_RECORD}|(0\d{{2,5}})\b|(\d{{1,6}})\W*$)"


def plain_lines(text: str) -> list[str]:
    """In lower case, without what is struck out, hidden or code, and with each link to a record as `adr-7`."""
    text = without_bom(text)
    if "```" in text or "~~~" in text:
        text = "\n".join(line for _, line in lines_outside_code(text))
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text)
    lines = []
    for line in text.lower().splitlines():
        line = re.sub(_MARKDOWN_LINK, _link_as_text, re.sub("~~[^~]*+~~", "", line[:_LINE_LENGTH]))
        line = re.sub(r"\*\*status\*\*(?!\s*+(?:[:|]|$))", "status:", line)
        lines.append(re.sub("[*`]", "", line).replace("_", " ").replace("superced", "supersed").strip())
    return list(_with_columns_as_labels(lines))


def read_status(lines: list[str]) -> str:
    """In lower case, or empty if no known word is there. "Not yet accepted" is read as `unaccepted`."""
    for at, line in enumerate(lines):
        if "status" not in line or not (label := re.search(_STATUS_LABEL, line)):
            continue
        value = _value(line[label.end() :], lines, at)
        value = [re.sub(_NEGATED, "unaccepted", re.sub(_PARTLY, "amended", part)) for part in value]
        latest = re.split("->|\u2192", value[0])[-1] if value else ""
        if word := re.search(_STATUS_WORD, latest) or re.search(_STATUS_WORD, "".join(value[:1])):
            return "superseded" if any(re.search(_LATER_SUPERSEDED, part) for part in value) else word[0]
    return ""


def read_links(lines: list[str]) -> Iterator[Link]:
    for at, line in enumerate(lines):
        subject, *clauses = re.split(_VERB, line)
        if not clauses or re.search(_RECORD, subject):  # "ADR-3 supersedes ADR-2" is news of other records
            continue
        *rests, last = clauses[1::2]
        for verb, rest in zip(clauses[::2], [*rests, "\n".join(_value(last, lines, at))], strict=True):
            yield from ((verb.replace("-", " "), number) for number in _leading_numbers(rest))


def _leading_numbers(text: str) -> Iterator[int]:
    """The records that `text` lists before it goes on to anything else."""
    for item in filter(str.strip, re.split(r"[,&\n]|\band\b", re.sub(r"\([^()]*+\)", "", text))):
        if not (target := re.match(_TARGET, item)):
            return
        yield int(target[1] or target[2] or target[3])


def _link_as_text(link: re.Match[str]) -> str:
    number = re.match(r"(?:adr[-_]?)?(\d{1,6})[-_.]", link[2].rpartition("/")[2])
    return f"adr-{number[1]}" if number else link[1]


def _with_columns_as_labels(lines: list[str]) -> Iterator[str]:
    """A table of one row has its labels above its values. A longer one lists other things."""
    for at, line in enumerate(lines):
        rows = list(takewhile(lambda row: row.startswith("|"), lines[at : at + 4]))
        if len(rows) == 3 and re.fullmatch(r"[-|: ]+", rows[1]):
            labels, values = (row.strip("|").split("|") for row in rows[::2])
            yield from (
                f"{label.strip()}: {value.strip() or 'none'}" for label, value in zip(labels, values, strict=False)
            )
        yield line


def _value(rest: str, lines: list[str], at: int) -> list[str]:
    """What follows a label on its line or, if it stands alone, the lines below it as far as the next heading."""
    if re.search(r"\w", rest):
        return [rest]
    below = takewhile(lambda line: not line.startswith("#"), lines[at + 1 : at + 1 + _VALUE_LINES])
    return [line for line in below if re.search(r"\w", line)]
