"""`promoted_in` is a claim. This says what it cites, and checks whatever the checkout can show."""

import os
import re
from collections.abc import Collection
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from memory_backlog.review.adr import ADR_DIR, Adr, adr_name, inconsistencies, read_adrs, successors

_PULL = r"(?i)(?:PR|pull request)? ?#?([0-9]{1,6})|https?://[^/\s]+/([\w.-]+/[\w.-]+)/pull/([0-9]{1,9})\S*"
_COMMIT = r"(?i)(?:commit )?([0-9a-f]{7,64})"
_ADR = r"(?i)ADR[-_ ]?([0-9]{1,6})\b.*"
_FILE_NAME = r"[\w./@+-]*(?:\w\.[A-Za-z]\w{0,7}|/)"


class State(StrEnum):
    VERIFIED = "verified"
    BROKEN = "broken"
    UNVERIFIED = "unverified"


class Proof(NamedTuple):
    state: State
    detail: str = ""
    paths: tuple[str, ...] = ()
    """The files and folders that it rests on."""
    warnings: tuple[str, ...] = ()


def cited_pull(reference: str, repo: str | None = None) -> int | None:
    match = re.fullmatch(_PULL, reference)
    if not match or (match[2] and match[2].lower() != (repo or "").lower()):
        return None
    return int(match[1] or match[3])


def cited_commit(reference: str) -> str | None:
    match = re.fullmatch(_COMMIT, reference)
    return match[1] if match else None


class Evidence:
    """`deleted` names files that a change removes, so that a cited `Makefile` does not become free text by going."""

    def __init__(self, root: Path, deleted: Collection[str] = ()) -> None:
        self._root = root
        self._deleted = deleted

    def prove(self, reference: str) -> Proof:
        reference = reference.strip("`")
        if (match := re.fullmatch(_ADR, reference)) and not os.path.exists(self._root / reference):
            return self._prove_adr([adr for adr in self._adrs if adr.number == int(match[1])], adr_name(int(match[1])))
        written, _, test = reference.partition("::")
        path = re.sub(r"(?::[0-9-]+|#[\w-]+)$", "", written.replace("\\", "/")).removeprefix("./")
        if not self._is_path(path, bool(test)):
            return Proof(State.UNVERIFIED)
        file = Path(os.path.realpath(self._root / path))
        if not file.is_relative_to(self._root) or not os.path.exists(file):
            return Proof(State.BROKEN, f"{path} does not exist in the repository", (path,))
        if test and not _defines(file, test):
            return Proof(State.BROKEN, f"{path} has no {test}", (path,))
        if path.startswith(f"{ADR_DIR}/") and (adrs := [adr for adr in self._adrs if adr.path == path]):
            return self._prove_adr(adrs, path)
        return Proof(State.VERIFIED, paths=(path,))

    def _is_path(self, path: str, has_test: bool) -> bool:
        """`CI/CD` and `covered by review` are free text, and only what looks like a file can be missing."""
        if not path or not path.isprintable() or "://" in path:
            return False
        if os.path.lexists(self._root / path) or path in self._deleted or re.fullmatch(_FILE_NAME, path):
            return True
        return " " not in path and "/" in path and (has_test or os.path.isdir(self._root / path.partition("/")[0]))

    def _prove_adr(self, found: list[Adr], cited: str) -> Proof:
        if not found:
            return Proof(State.BROKEN, f"{cited} is not in {ADR_DIR}", (ADR_DIR,))
        adr = found[0]
        proof = Proof(State.VERIFIED, "", (ADR_DIR,), tuple(inconsistencies(adr, self._adrs)))
        if adr.status == "superseded":
            newer = ", ".join(map(adr_name, successors(adr, self._adrs))) or "a record that it does not name"
            return proof._replace(state=State.BROKEN, detail=f"{adr.name} is Superseded by {newer}")
        if adr.status in ("proposed", "draft", "rejected", "deprecated"):
            return proof._replace(state=State.BROKEN, detail=f"{adr.name} is {adr.status.capitalize()}, not Accepted")
        return proof

    @cached_property
    def _adrs(self) -> list[Adr]:
        return read_adrs(self._root)


def _defines(file: Path, test: str) -> bool:
    """In Python each part must be a `def` or a `class`. Elsewhere tests are named in too many ways, so the words do."""
    try:
        source = file.read_text("utf-8-sig", errors="replace")
    except OSError:
        return False
    form = r"(?m)^[ \t]*(?:async[ \t]+)?(?:def|class)[ \t]+{}\b" if file.suffix == ".py" else r"(?<!\w){}(?!\w)"
    return all(re.search(form.format(re.escape(part)), source) for part in re.sub(r"\[.*\]$", "", test).split("::"))
