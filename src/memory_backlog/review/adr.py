"""Reading a repository's decision records: their numbers, their status, and how they link to each other."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files
from memory_backlog.errors import FileError

ADR_DIR = "docs/adr"

_FILE = r"(?i)(?:adr[-_]?)?([0-9]{1,6})[-_.].*(?<=\.md)"
_LABEL = r"(?im)^[-*>#| \t]*{}[*_: \t|]*\s*(\S.*)"
_RETURNS = {"supersedes": "superseded by", "amends": "amended by"}
_RETURNS |= {back: forth for forth, back in _RETURNS.items()}
_LINK = rf"(?i)\b({'|'.join(_RETURNS).replace(' ', '[-_ ]')})\b[*_: \t|]*\s*"
_TARGET = (
    r"(?i)(?:[-*,&\s\[`'\"]|and\b)*"
    r"(?:(?:ADR[-_ ]?|(?=[0-9]{3}))([0-9]{1,6})\b(?!-[0-9]{2}-)|(?=[^\]\n]*\]\())"  # a number that is no date
    r"(?:[^\]\n,]*\]\((?:[^)\n]*/)?([0-9]*)[^)\n]*\))?"  # or the one that a link's file begins with
)


class Adr(NamedTuple):
    number: int
    path: str
    status: str
    """Its first word, in lower case."""
    links: frozenset[tuple[str, int]]

    @property
    def name(self) -> str:
        return adr_name(self.number)


def adr_name(number: int) -> str:
    return f"ADR-{number:04}"


def read_adrs(root: Path, folder: str = ADR_DIR) -> list[Adr]:
    adrs = []
    for path in sorted((root / folder).glob("*.md")):
        if match := re.fullmatch(_FILE, path.name):
            try:
                text = files.read_bytes(path).decode(errors="replace")
            except FileError:
                text = ""
            status = re.search(_LABEL.format(r"status\b"), text)
            word = re.search("[A-Za-z]+", status[1]) if status else None
            adrs.append(
                Adr(int(match[1]), f"{folder}/{path.name}", word[0].lower() if word else "", frozenset(_links(text)))
            )
    return adrs


def successors(adr: Adr, adrs: list[Adr]) -> list[int]:
    named = {number for verb, number in adr.links if verb == "superseded by"}
    return sorted(named or {other.number for other in adrs if ("supersedes", adr.number) in other.links})


def inconsistencies(adr: Adr, adrs: list[Adr]) -> Iterator[str]:
    if twins := [other.path for other in adrs if other.number == adr.number and other != adr]:
        yield f"the number of {adr.name} is used twice: by {adr.path} and {', '.join(twins)} (renumber one)"
    links = [(adr, verb, number) for verb, number in sorted(adr.links)]
    links += [(other, verb, number) for other in adrs for verb, number in sorted(other.links) if number == adr.number]
    for source, verb, number in links:
        if not any(other.number == number and (_RETURNS[verb], source.number) in other.links for other in adrs):
            said, missing = f"{verb.capitalize()} {adr_name(number)}", f"{_RETURNS[verb].capitalize()} {source.name}"
            yield f'{source.name} says "{said}", but {adr_name(number)} does not say "{missing}"'


def _links(text: str) -> Iterator[tuple[str, int]]:
    """Each verb with the records that directly follow it, written as `ADR-7`, `0007` or a Markdown link."""
    target = re.compile(_TARGET)
    for link in re.finditer(_LINK, text):
        position = link.end()
        while (match := target.match(text, position)) and (number := match[1] or match[2]):
            yield re.sub("[-_]", " ", link[1].lower()), int(number)
            position = match.end()
