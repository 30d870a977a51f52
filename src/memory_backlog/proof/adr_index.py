"""Adding a record to the index of decision records, in the form that the index already has."""

import re
from datetime import date
from typing import NamedTuple

from memory_backlog.proof.adr import adr_name

_ROW = r"\s*(?:\||[-*+] |[0-9]+\. )"
_BEFORE_NUMBER = r"^\|\W*|\]\((?:[^()]*/)?|\badr[-_ ]?|\b(?=0[0-9]{2})"  # a first cell, a link, ADR-7, or 0007
_NUMBER = rf"(?i)(?:{_BEFORE_NUMBER})([0-9]{{1,6}}+)(?!-[0-9]{{2}}-)"  # and no date
_TABLE_RULE = r"\|[ :]*-"
_ROW_LENGTH = 500


class Listing(NamedTuple):
    number: int
    file_name: str
    title: str
    day: date


def with_row(index: str, new: Listing) -> str:
    """The row goes beside that of the highest number: above it if the newest come first."""
    newline = "\r\n" if "\r\n" in index else "\n"
    lines = index.rstrip("\r\n").split(newline)
    rows = {at: number for at, line in enumerate(lines) if (number := _listed_number(line)) is not None}
    new = new._replace(title=re.sub(r"[\\|\[\]<]", r"\\\g<0>", new.title))
    if rows:
        at = max(reversed(rows), key=rows.__getitem__)
        is_newest_first = at + 1 in rows and at - 1 not in rows
        row = _table_row(lines, at, new) if lines[at].lstrip().startswith("|") else _list_item(lines[at], new)
        lines.insert(at if is_newest_first else at + 1, row)
    elif (rule := _empty_table(lines)) is not None:
        lines.insert(rule + 1, _table_row(lines, rule, new))
    else:
        lines += ["", _list_item("- ", new)]
    return newline.join(lines) + newline


def _listed_number(line: str) -> int | None:
    match = re.search(_NUMBER, line[:_ROW_LENGTH].lstrip()) if re.match(_ROW, line) else None
    return int(match[1]) if match else None


def _empty_table(lines: list[str]) -> int | None:
    for at, line in enumerate(lines):
        if at and re.match(_TABLE_RULE, line) and re.search(r"(?i)\b(?:adr|title|decision)\b", lines[at - 1]):
            return at
    return None


def _table_row(lines: list[str], neighbour: int, new: Listing) -> str:
    top = neighbour
    while top and lines[top - 1].lstrip().startswith("|"):
        top -= 1
    number = adr_name(new.number) if re.match(r"[\s|*\[]*ADR", lines[neighbour]) else f"{new.number:04}"
    cells = dict.fromkeys(("title", "decision", "name", "summary"), new.title)
    cells |= dict.fromkeys(("file", "link"), f"[{new.file_name}]({new.file_name})")
    cells |= {"status": "Proposed", "date": str(new.day)}
    first, *others = (column.strip(" *").lower() for column in lines[top].strip().strip("|").split("|"))
    label = new.title if cells.get(first) == new.title else number
    return "| " + " | ".join([f"[{label}]({new.file_name})", *(cells.get(column, "") for column in others)]) + " |"


def _list_item(neighbour: str, new: Listing) -> str:
    bullet = re.sub("[0-9]+", lambda count: str(int(count[0]) + 1), neighbour.split()[0][:9])
    indent = neighbour[: -len(neighbour.lstrip())]
    return f"{indent}{bullet} [{adr_name(new.number)}: {new.title}]({new.file_name})"
