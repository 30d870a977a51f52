"""A folder of decision records: their numbers, their status, and whether their links to each other agree."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files
from memory_backlog.errors import FileError
from memory_backlog.proof.adr_text import RETURNS, Link, plain_lines, read_links, read_status

ADR_DIR = "docs/adr"
ADR_DIRS = (ADR_DIR, "docs/adrs", "docs/decisions", "docs/architecture/decisions", "doc/adr", "adr")
"""Ours, then where MADR, adr-tools and others keep theirs."""


class Adr(NamedTuple):
    number: int
    path: str
    status: str
    links: frozenset[Link]

    @property
    def name(self) -> str:
        return adr_name(self.number)


def adr_name(number: int) -> str:
    return f"ADR-{number:04}"


def adr_number(file_name: str) -> int | None:
    """A name that begins with a date has no number."""
    match = re.match(r"(?i)(?![0-9]{4}-[0-9]{2}-[0-9]{2})(?:adr[-_]?)?([0-9]{1,6})[-_.]", file_name)
    return int(match[1]) if match else None


def read_adrs(root: Path, folder: str) -> list[Adr]:
    adrs = []
    for path in sorted((root / folder).glob("*.md")):
        if (number := adr_number(path.name)) is not None:
            try:
                lines = plain_lines(files.read_bytes(path).decode(errors="replace"))
            except FileError:
                lines = []
            links = frozenset(link for link in read_links(lines) if link[1] != number)
            adrs.append(Adr(number, f"{folder}/{path.name}", read_status(lines), links))
    return adrs


def successors(adr: Adr, adrs: list[Adr]) -> list[int]:
    named = {number for verb, number in adr.links if verb == "superseded by"}
    return sorted(named or {other.number for other in adrs if ("supersedes", adr.number) in other.links})


def relatives(adr: Adr, adrs: list[Adr]) -> list[Adr]:
    """The record itself, any with its number, and those that it links to or that link to it."""
    numbers = {adr.number, *(number for _, number in adr.links)}
    return [other for other in adrs if other.number in numbers or any(to == adr.number for _, to in other.links)]


def inconsistencies(adr: Adr, adrs: list[Adr]) -> Iterator[str]:
    if twins := [other.path for other in adrs if other.number == adr.number and other != adr]:
        yield f"the number of {adr.name} is used twice: by {adr.path} and {', '.join(twins)} (renumber one)"
    links = {(other.number, verb, target) for other in adrs for verb, target in other.links}
    for source, verb, target in sorted(links):
        if adr.number in (source, target) and (target, RETURNS[verb], source) not in links:
            said, missing = (
                f"{verb.capitalize()} {adr_name(target)}",
                f"{RETURNS[verb].capitalize()} {adr_name(source)}",
            )
            yield f'{adr_name(source)} says "{said}", but {adr_name(target)} does not say "{missing}"'
