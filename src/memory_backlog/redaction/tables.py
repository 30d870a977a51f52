"""Secrets in a Markdown table, under a heading such as "Password"."""

from collections.abc import Iterator

from memory_backlog.redaction.labels import Sort, find_labels
from memory_backlog.redaction.model import PASSWORD, Redaction, credential
from memory_backlog.redaction.scanning import lower, regex
from memory_backlog.redaction.values import Grade, grade

_TABLE = r"(?m)^ *+(\|.*+)\n *+\|[ :]*+-[-:| \r]*+\n((?: *+\|.*+\n?)++)"
_CELL = r"\|[ `*]*+([^|\n]*+)"


def find_in_tables(text: str) -> Iterator[Redaction]:
    if "|" not in text:
        return
    for table in regex(_TABLE).finditer(text):
        columns = [_secret_column(heading) for heading in regex(_CELL).findall(table[1])]
        if not any(columns):
            continue
        for row in regex(r".+").finditer(text, *table.span(2)):
            for sort, cell in zip(columns, regex(_CELL).finditer(text, *row.span()), strict=False):
                value = cell[1].rstrip(" `*\r")
                if sort is Sort.PASSWORD and grade(value) >= Grade.PHRASE:
                    yield credential(cell.start(1), cell.start(1) + len(value), PASSWORD)
                elif sort and grade(value) is Grade.RANDOM:
                    yield credential(cell.start(1), cell.start(1) + len(value))


def _secret_column(heading: str) -> Sort | None:
    """The sort of label that the heading ends in."""
    heading = heading.rstrip(" `*\r")[-40:]
    found = find_labels(heading, lower(heading)) if len(heading) > 1 else []
    return found[-1].sort if found and found[-1].end == len(heading) else None
