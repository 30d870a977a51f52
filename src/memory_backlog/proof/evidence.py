"""`promoted_in` is a claim. This says what it cites, and checks whatever the checkout can show."""

import os
import posixpath
import re
from collections.abc import Collection
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from memory_backlog.mirror.entry import Entry, Status, Values
from memory_backlog.proof.adr import (
    ADR_DIR,
    ADR_DIRS,
    Adr,
    adr_name,
    inconsistencies,
    read_adrs,
    relatives,
    successors,
)
from memory_backlog.proof.adr_text import NOT_IN_FORCE

MAX_REFERENCE = 1000
"""Anything longer is free text."""

_REPO = r"(?P<repo>[\w.-]+/[\w.-]+)"
_NUMBERS = (
    r"(?:(?:PR|pull request|issue) ?#?|#|GH-)(?P<number>[0-9]{1,9})",
    r"(?P<number>[0-9]{1,6})",  # a longer one is a commit
    rf"{_REPO}#(?P<number>[0-9]{{1,9}})",
    rf"https?://[^/\s]+/{_REPO}/(?:pull|issues)/(?P<number>[0-9]{{1,9}})(?:[/?#]\S*)?",
)
_COMMITS = (r"(?:commit )?(?P<sha>[0-9a-f]{7,64})", rf"https?://[^/\s]+/{_REPO}/commit/(?P<sha>[0-9a-f]{{7,64}})")
_ADR = r"(?i)ADR[-_ #]*([0-9]{1,6})\b"
_FILE_NAME = r"(?!v?[0-9]+\.[0-9])[\w./@+-]*(?:\w\.[A-Za-z]\w{0,7}|/)"  # and no version, such as v2.1.x
_ADR_FOLDER_NAMES = ("adr", "adrs", "decisions")


class ProofState(StrEnum):
    VERIFIED = "verified"
    BROKEN = "broken"
    UNVERIFIED = "unverified"


class Proof(NamedTuple):
    state: ProofState
    detail: str = ""
    paths: tuple[str, ...] = ()
    """The files and folders that it rests on."""
    warnings: tuple[str, ...] = ()


def cited_number(reference: str, repo: str | None = None) -> int | None:
    """Of a pull request or an issue, unless it is another repository's."""
    number = _cited(reference, _NUMBERS, repo).get("number")
    return int(number) if number else None


def cited_commit(reference: str, repo: str | None = None) -> str | None:
    return _cited(reference, _COMMITS, repo).get("sha")


def cites_own_issue(values: Values) -> bool:
    """Issues and pull requests share their numbers, so this needs no tracker."""
    reference = values.promoted_in or ""
    return values.issue is not None and values.issue in (reference, cited_number(reference))


class Evidence:
    """`changed` names what a change touches, so that a cited `Makefile` does not become free text by going."""

    def __init__(self, root: Path, changed: Collection[str] = ()) -> None:
        self._root = root
        self._changed = changed
        self._adrs = cache(partial(read_adrs, root))

    def proof_of(self, entry: Entry) -> Proof | None:
        values = entry.values
        if values.status is not Status.PROMOTED:
            return None
        if not values.promoted_in:
            return Proof(ProofState.BROKEN, "promoted_in is empty")
        if cites_own_issue(values):
            return Proof(ProofState.BROKEN, f"{values.promoted_in} is only the entry's own issue")
        return self.prove(values.promoted_in)

    def prove(self, reference: str) -> Proof:
        reference = reference.strip("`")
        if len(reference) > MAX_REFERENCE:
            return Proof(ProofState.UNVERIFIED)
        if (match := re.match(_ADR, reference)) and not os.path.exists(self._root / reference):
            return self._prove_number(int(match[1]))
        written, _, test = reference.partition("::")
        path = re.sub(r"(?::[0-9-]+|#[\w-]+)$", "", written.replace("\\", "/"))
        return (
            self._prove_path(posixpath.normpath(path), test)
            if self._is_path(path, test)
            else Proof(ProofState.UNVERIFIED)
        )

    def _is_path(self, path: str, test: str) -> bool:
        """`CI/CD` and `covered by review` are free text, and only what looks like a file can be missing."""
        if not path or not path.isprintable() or "://" in path:
            return False
        if os.path.lexists(self._root / path) or path in self._changed or re.fullmatch(_FILE_NAME, path):
            return True
        top, slash, _ = path.partition("/")
        return bool(slash and not re.search("[ *]", path) and (test or os.path.isdir(self._root / top)))

    def _prove_path(self, path: str, test: str) -> Proof:
        file = Path(os.path.realpath(self._root / path))
        if not file.is_relative_to(self._root) or not os.path.exists(file):
            return Proof(ProofState.BROKEN, f"{path} does not exist in the repository", (path,))
        paths = path, file.relative_to(self._root).as_posix()
        if test and not _defines(file, test):
            return Proof(ProofState.BROKEN, f"{path} has no {test}", paths)
        folder = posixpath.dirname(path)
        adrs = self._adrs(folder) if posixpath.basename(folder).lower() in _ADR_FOLDER_NAMES else []
        return next(
            (_prove_adr(adr, adrs) for adr in adrs if adr.path == path), Proof(ProofState.VERIFIED, paths=paths)
        )

    def _prove_number(self, number: int) -> Proof:
        found = (_prove_adr(adr, adrs) for adrs in map(self._adrs, ADR_DIRS) for adr in adrs if adr.number == number)
        return next(found, Proof(ProofState.BROKEN, f"{adr_name(number)} is not in {ADR_DIR}", ADR_DIRS))


def _cited(reference: str, forms: tuple[str, ...], repo: str | None) -> dict[str, str]:
    for form in forms:
        if match := re.fullmatch(form, reference.strip("`"), re.IGNORECASE):
            parts = match.groupdict()
            return parts if parts.get("repo", "").lower() in ("", (repo or "").lower()) else {}
    return {}


def _prove_adr(adr: Adr, adrs: list[Adr]) -> Proof:
    paths, warnings = tuple(other.path for other in relatives(adr, adrs)), tuple(inconsistencies(adr, adrs))
    if adr.status == "superseded":
        newer = ", ".join(map(adr_name, successors(adr, adrs))) or "a record that it does not name"
        return Proof(ProofState.BROKEN, f"{adr.name} is Superseded by {newer}", paths, warnings)
    if adr.status in NOT_IN_FORCE:
        return Proof(ProofState.BROKEN, f"{adr.name} is {adr.status.capitalize()}, not Accepted", paths, warnings)
    return Proof(ProofState.VERIFIED, "", paths, warnings)


def _defines(file: Path, test: str) -> bool:
    """In Python each part must be a `def` or a `class`. Elsewhere tests are named in too many ways, so the words do."""
    try:
        source = file.read_text("utf-8-sig", errors="replace")
    except OSError:
        return False
    if file.suffix == ".py":
        form, test = r"(?m)^[ \t]*(?:async[ \t]+)?(?:def|class)[ \t]+{}\b", re.sub(r"\[.*|\(\)$", "", test)
    else:
        form = r"(?<!\w){}(?!\w)"
    return all(re.search(form.format(re.escape(part)), source) for part in re.split("::| > ", test))
