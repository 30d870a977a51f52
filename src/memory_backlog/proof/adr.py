"""A folder of decision records: their numbers, their status, and whether their links to each other agree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memory_backlog.proof.adr_text import NOT_IN_FORCE, RETURNS, Link, plain_lines, read_links, read_status
from memory_backlog.proof.snapshot import Snapshot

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


def read_adrs(snapshot: Snapshot, folder: str) -> list[Adr]:
    adrs = []
    for name in snapshot.names(folder):
        if name.endswith(".md") and (number := adr_number(name)) is not None:
            lines = plain_lines(snapshot.text(f"{folder}/{name}"))
            links = frozenset(link for link in read_links(lines) if link[1] != number)
            adrs.append(Adr(number, f"{folder}/{name}", read_status(lines), links))
    return adrs


def adr_folder(snapshot: Snapshot) -> str:
    """Where this repository keeps its records: the first folder that has one, or else the first that exists."""
    in_use = [folder for folder in ADR_DIRS if any(adr_number(name) is not None for name in snapshot.names(folder))]
    return [*in_use, *filter(snapshot.real_path, ADR_DIRS), ADR_DIR][0]


def objection(adr: Adr, adrs: list[Adr]) -> str:
    """Why the record is not in force. Empty if it is, or if its status is not a word that we know."""
    if adr.status == "superseded":
        newer = ", ".join(map(adr_name, _successors(adr, adrs))) or "a record that it does not name"
        return f"{adr.name} is Superseded by {newer}"
    if adr.status == "unaccepted":
        return f"{adr.name} is not Accepted"
    return f"{adr.name} is {adr.status.capitalize()}, not Accepted" if adr.status in NOT_IN_FORCE else ""


def _successors(adr: Adr, adrs: list[Adr]) -> list[int]:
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
