"""The one judge of proof. `promoted_in` is a claim: this says what it cites, and checks what the checkout can show."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable
from enum import StrEnum
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from memory_backlog.errors import FileError
from memory_backlog.guards.guard import GUARD_DIR, guard_name
from memory_backlog.instruction_files import AGENTS_MD, is_instruction_file
from memory_backlog.mirror.entry import Entry, Status, Values
from memory_backlog.proof import references
from memory_backlog.proof.adr import (
    ADR_DIRS,
    Adr,
    adr_folder,
    adr_name,
    inconsistencies,
    objection,
    read_adrs,
    relatives,
)
from memory_backlog.proof.block import read_block
from memory_backlog.proof.guard_trials import GuardTrial, try_guards
from memory_backlog.proof.snapshot import Snapshot

MAX_REFERENCE = 1000
"""Anything longer is free text."""

_RECORD_FILE = r"(?i)(?:^|/)(?:adrs?|decisions)/[^/]+\.md$"


class ProofState(StrEnum):
    VERIFIED = "verified"
    BROKEN = "broken"
    UNVERIFIED = "unverified"


class Basis(StrEnum):
    """What sort of thing is cited."""

    GUARD = "guard"
    INSTRUCTION = "instruction"
    RECORD = "decision record"
    FILE = "file or test"
    CLAIM = "claim"
    """A pull request, a commit or free text. Nothing in the checkout would show that it was reverted."""


class Proof(NamedTuple):
    state: ProofState
    detail: str = ""
    """Why it is broken."""
    paths: tuple[str, ...] = ()
    """The files and folders that it rests on."""
    warnings: tuple[str, ...] = ()
    basis: Basis = Basis.CLAIM


class Evidence:
    """Judges proof against one checkout, and remembers what it has read for the next entry.

    `changed` names what a change touches, so that a cited `Makefile` does not become free text by being deleted.
    """

    def __init__(self, where: Path | Snapshot, changed: Collection[str] = ()) -> None:
        self.snapshot = where if isinstance(where, Snapshot) else Snapshot(where)
        self.changed = changed
        self._real_path = cache(self.snapshot.real_path)
        self._text = lru_cache(64)(self.snapshot.text)
        self._adrs = cache(partial(read_adrs, self.snapshot))

    def proof_of(self, entry: Entry) -> Proof | None:
        """None unless the entry is promoted."""
        if entry.values.status is not Status.PROMOTED:
            return None
        reference = (entry.values.promoted_in or "").strip("`")
        if not reference:
            return Proof(ProofState.BROKEN, "promoted_in is empty")
        if len(reference) > MAX_REFERENCE or not reference.isprintable():
            return Proof(ProofState.UNVERIFIED)
        if _cites_own_issue(entry.values):
            return Proof(ProofState.BROKEN, f"{reference} is only the entry's own issue")
        path, test = references.cited_path(reference)
        if (number := references.cited_record(reference)) is not None and not self._real_path(path):
            return self._prove_number(number)
        if self._is_path(path, test):
            return self._prove_path(path.rstrip("/"), test, entry)
        return Proof(ProofState.UNVERIFIED)

    @cached_property
    def guards(self) -> dict[str, GuardTrial]:
        return try_guards(self.snapshot)

    def is_guarded(self, slug: str) -> bool:
        """Whether there is a guard of this name, and it passes its examples."""
        return slug in self.guards and not self.guards[slug].faults

    def is_ignored(self, path: str) -> bool:
        return not self._ignored.isdisjoint([path, *map(str, PurePosixPath(path).parents)])

    def _is_path(self, path: str, test: str) -> bool:
        """`CI/CD` and `covered by review` are free text, and only what looks like a file can be missing."""
        if not path or ":/" in path:
            return False
        if path in self.changed or references.is_file_name(path) or self._real_path(path):
            return True
        if os.path.lexists(self.snapshot.root / path):  # in `.git`, or a link that leads out
            return True
        top, slash, _ = path.partition("/")
        return bool(slash and not re.search("[ *]", path) and (test or os.path.isdir(self.snapshot.root / top)))

    def _prove_path(self, path: str, test: str, entry: Entry) -> Proof:
        basis, real = _basis(path), self._real_path(path)
        if real in (entry.path, posixpath.dirname(entry.path)):
            detail = f"{path} is only where the rule itself is written down"
        else:
            detail = self._why_not_shared(path) or self._why_not_holding(path, test, entry)
        adrs = self._adrs(posixpath.dirname(path)) if basis is Basis.RECORD and not detail else []
        if adr := next((adr for adr in adrs if adr.path == path), None):
            return self._prove_record(adr, adrs)
        return Proof(ProofState.BROKEN if detail else ProofState.VERIFIED, detail, (path, real or path), basis=basis)

    def _prove_number(self, number: int) -> Proof:
        for adrs in map(self._adrs, ADR_DIRS):
            if adr := next((adr for adr in adrs if adr.number == number), None):
                return self._prove_record(adr, adrs)
        detail = f"{adr_name(number)} is not in {adr_folder(self.snapshot)}"
        return Proof(ProofState.BROKEN, detail, ADR_DIRS, basis=Basis.RECORD)

    def _prove_record(self, adr: Adr, adrs: list[Adr]) -> Proof:
        detail = self._why_not_shared(adr.path) or objection(adr, adrs)
        state = ProofState.BROKEN if detail else ProofState.VERIFIED
        paths = tuple(other.path for other in relatives(adr, adrs))
        return Proof(state, detail, paths, tuple(inconsistencies(adr, adrs)), Basis.RECORD)

    def _why_not_shared(self, path: str) -> str:
        """A file is proof only if every clone has it. Empty if there is nothing against it."""
        if ".git" in path.lower().split("/"):
            return f"{path} is in the git folder, which no other clone has"
        if not (real := self._real_path(path)):
            return f"{path} does not exist in the repository"
        if self.is_ignored(real):
            return f"{path} is ignored by git, so no other clone has it"
        return ""

    def _why_not_holding(self, path: str, test: str, entry: Entry) -> str:
        if (name := guard_name(path)) and name in self.guards:
            faults = self.guards[name].faults
            return f"the guard {name} does not pass: {faults[0].cause}" if faults else ""
        # `AGENTS.md::Testing` cites some words, as in any other file. A slug cites a line of the block.
        if path == AGENTS_MD and (test == entry.slug or self._is_slug(test, entry)):
            if isinstance(self._instructed, FileError):
                return self._instructed.at(path)
            return "" if test in self._instructed else f"{path} has no line for {test} in its block of rules"
        return f"{path} has no {test}" if test and not _defines(path, self._text(path), test) else ""

    def _is_slug(self, name: str, beside: Entry) -> bool:
        return bool(self._real_path(f"{posixpath.dirname(beside.path)}/{name}.md"))

    @cached_property
    def _instructed(self) -> Collection[str] | FileError:
        """The slugs that have a line in the instruction block."""
        try:
            block = read_block(self._text(AGENTS_MD))
        except FileError as error:
            return error
        return block.rules if block else ()

    @cached_property
    def _ignored(self) -> frozenset[str]:
        """The files that git ignores. A folder that it ignores stands for all that is in it."""
        from memory_backlog.git.command import Git  # running git takes imports that most checks can spare

        options = "-z", "--others", "--ignored", "--exclude-standard", "--directory"
        listing = Git(self.snapshot.root).attempt("ls-files", *options) or ""
        return frozenset(path.rstrip("/") for path in listing.split("\0"))


def paths_to_judge(entries: Iterable[Entry]) -> set[str]:
    """The files and folders that a sparse clone must have before the proof of these entries can be judged."""
    typed = (entry.values.promoted_in or "" for entry in entries if entry.values.status is Status.PROMOTED)
    cited = {references.cited_path(one.strip("`"))[0].rstrip("/") for one in typed if len(one) <= MAX_REFERENCE}
    paths = {posixpath.dirname(path) if _basis(path) is Basis.RECORD else path for path in cited}
    inside = {path for path in paths if path.isprintable() and path.split("/")[0] not in ("", ".", "..")}
    return {GUARD_DIR, AGENTS_MD, *ADR_DIRS, *inside}


def _cites_own_issue(values: Values) -> bool:
    """Issues and pull requests share their numbers, so this needs no tracker."""
    reference = values.promoted_in or ""
    return values.issue is not None and values.issue in (reference, references.cited_number(reference))


def _basis(path: str) -> Basis:
    if guard_name(path):
        return Basis.GUARD
    if is_instruction_file(path):
        return Basis.INSTRUCTION
    return Basis.RECORD if re.search(_RECORD_FILE, path) else Basis.FILE


def _defines(path: str, source: str, test: str) -> bool:
    """In Python each part must be a `def` or a `class`. Elsewhere tests are named in too many ways, so the words do."""
    if path.endswith(".py"):
        form, test = r"(?m)^\ufeff?[ \t]*(?:async[ \t]+)?(?:def|class)[ \t]+{}\b", re.sub(r"\[.*|\(\)$", "", test)
    else:
        form = r"(?<!\w){}(?!\w)"
    return all(re.search(form.format(re.escape(part)), source) for part in re.split("::| > ", test))
