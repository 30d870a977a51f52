"""Drafting a decision record from a mirror."""

import re
from datetime import date
from pathlib import Path

from memory_backlog import files, links, redaction
from memory_backlog.errors import Failure, FileError
from memory_backlog.markdown import lines_outside_code, split_lines
from memory_backlog.mirror.entry import Entry
from memory_backlog.proof.adr import ADR_DIRS, adr_folder, adr_name, adr_number
from memory_backlog.proof.adr_index import Listing, with_row
from memory_backlog.proof.snapshot import Snapshot

MAX_NAME_BYTES = 100

_INDEX_NAMES = ("readme.md", "index.md")
_WHY = r"(?i)#{1,6} why\W*$|\**why\**:\**[ \t]*"
_AFTER_WHY = r"(?i)#{1,6} |\**how to apply\b"
_CONSEQUENCES = "Changes are reviewed against this decision. Before it is accepted, say here what enforces it."


def draft_adr(root: Path, entry: Entry, rules: redaction.Rules, today: date) -> str:
    """Writes the record, adds it to the index if there is one, and returns its path."""
    snapshot = Snapshot(root)
    folder = adr_folder(snapshot)
    # `ADR-7` names no folder, so the number must be new in all of them.
    number = max((adr_number(name) or 0 for other in ADR_DIRS for name in snapshot.names(other)), default=0) + 1
    # `check` never reads a record, so what it would have caught in the mirror must not get out this way.
    title = redaction.redact(" ".join(entry.title.split()).rstrip("."), rules)
    listing = Listing(number, f"{number:04}-{_file_stem(title)}.md", title, today)
    record = path = f"{folder}/{listing.file_name}"
    try:
        written = {links.follow(root, record): redaction.redact(_record(entry, listing), rules)}
        if index := next((name for name in snapshot.names(folder) if name.lower() in _INDEX_NAMES), None):
            real = links.follow(root, path := f"{folder}/{index}")
            written[real] = with_row(files.read_text(real), listing)
    except FileError as error:
        raise Failure(error.at(path)) from None
    for real, text in written.items():
        files.write_text(real, text)
    return record


def _file_stem(title: str) -> str:
    words = "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", title.lower())))
    cut = words.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    return (words if cut == words else cut.rsplit("-", 1)[0]) or "decision"


def _record(entry: Entry, listing: Listing) -> str:
    why, rule = _why_and_rule(entry.body)
    origin = f"A coding agent had to be told this rule. The correction is kept in `{entry.path}`."
    paragraphs = [
        *(f"# {adr_name(listing.number)}: {listing.title}", "**Status:** Proposed", f"**Date:** {listing.day}"),
        *("## Context", origin, why),
        *("## Decision", rule or entry.description or listing.title),
        *("## Consequences", _CONSEQUENCES),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _why_and_rule(body: str) -> tuple[str, str]:
    """A memory's "Why" is the record's context. Its title goes, and its other headings move below the record's."""
    prose = {index for index, _ in lines_outside_code(body)}
    why: list[str] = []
    rule: list[str] = []
    part = rule
    for index, line in enumerate(split_lines(body)):
        if index in prose:
            if label := re.match(_WHY, line):
                part, line = why, line[label.end() :]
            elif re.match(_AFTER_WHY, line):
                part, line = rule, "" if index == 0 and line.startswith("# ") else re.sub("^#{1,2} ", "### ", line)
        part.append(line)
    return "\n".join(why).strip(), "\n".join(rule).strip()
