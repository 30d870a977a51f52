"""Drafting a decision record from a mirror."""

import re
from datetime import date
from pathlib import Path

from memory_backlog import files
from memory_backlog.errors import Failure, FileError
from memory_backlog.mirror.entry import Entry
from memory_backlog.review.adr import ADR_DIR, adr_name, read_adrs

MAX_NAME = 70
_WHY = re.compile(r"^\**Why\b[:*]*:[:*]*\s*(.*?)(?=^\**How to apply\b|\Z)", re.DOTALL | re.MULTILINE | re.IGNORECASE)


def draft_adr(root: Path, entry: Entry, today: date) -> str:
    """Writes the record, adds it to the index if there is one, and returns its path."""
    number = max((adr.number for adr in read_adrs(root)), default=0) + 1
    title = " ".join(entry.title.split()).rstrip(".")
    words = "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", title.lower())))
    stem = words if len(words) <= MAX_NAME else words[:MAX_NAME].rsplit("-", 1)[0]
    name = f"{number:04}-{stem or 'decision'}.md"

    why = _WHY.search(entry.body)
    decision = (entry.body[: why.start()] + entry.body[why.end() :] if why else entry.body).strip()
    origin = f"A coding agent had to be told this rule. The correction is kept in `{entry.path}`."
    sections = {
        "Context": "\n\n".join(filter(None, [origin, why and why[1].strip()])),
        "Decision": re.sub(r"(?s)\A# [^\n]*\n+", "", decision) or entry.description or title,
        "Consequences": "Changes are reviewed against this decision. Before it is accepted, say here what enforces it.",
    }
    text = f"# {adr_name(number)}: {title}\n\n**Status:** Proposed\n\n**Date:** {today}\n"
    text += "".join(f"\n## {heading}\n\n{body}\n" for heading, body in sections.items())

    index = next(
        (path for path in sorted((root / ADR_DIR).glob("*.md")) if path.stem.lower() in ("readme", "index")), None
    )
    try:
        listing = index and _with_row(files.read_text(index), number, name, title, today)
    except FileError as error:
        raise Failure(error.at(index)) from None
    files.write_text(root / ADR_DIR / name, text)
    if index and listing:
        files.write_text(index, listing)
    return f"{ADR_DIR}/{name}"


def _with_row(index: str, number: int, name: str, title: str, today: date) -> str:
    """Follows the index's own form: a table with its columns, or else a list."""
    newline = "\r\n" if "\r\n" in index else "\n"
    lines = index.rstrip("\r\n").split(newline)
    title = re.sub(r"[\\|\[\]<]", r"\\\g<0>", title)
    rows = [at for at, line in enumerate(lines) if re.match(r"\s*(?:\||[-*] ).*\b[0-9]{3,}\b", line)]
    last = (
        rows[-1] if rows else next((at for at, line in enumerate(lines) if re.match(r"\|[ :]*-", line)), len(lines) - 1)
    )
    if lines[last].startswith("|"):
        top = last
        while top and lines[top - 1].startswith("|"):
            top -= 1
        cells = {"title": title, "decision": title, "status": "Proposed", "date": str(today)}
        columns = [column.strip(" *").lower() for column in lines[top].strip().strip("|").split("|")]
        row = "| " + " | ".join([f"[{number:04}]({name})", *(cells.get(column, "") for column in columns[1:])]) + " |"
    else:
        row = f"{'' if rows else newline}- [{adr_name(number)}: {title}]({name})"
    lines.insert(last + 1, row)
    return newline.join(lines) + newline
