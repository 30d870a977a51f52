"""Mirroring one memory: first what its state is, then, if the caller agrees, the write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from memory_backlog import files
from memory_backlog.capture.cases import Case, MirrorState
from memory_backlog.capture.correction import (
    Correction,
    Reader,
    is_private_name,
    new_mirror,
    public_name,
    redacted,
    updated_mirror,
)
from memory_backlog.capture.ledger import Ledger, Row, open_ledger
from memory_backlog.config.personal import load_personal
from memory_backlog.config.project import load_project
from memory_backlog.errors import FileError, explain
from memory_backlog.git.locate import Location
from memory_backlog.mirror.entry import Entry, Status
from memory_backlog.mirror.folder import Broken, Mirror, is_entry_name, read_folder, read_mirror
from memory_backlog.mirror.reading import read_entry

VERSIONS_KEPT = 20


class Mirroring:
    def __init__(self, location: Location, read: Reader, ledger: Ledger) -> None:
        self.project, personal = load_project(location.root), load_personal()
        self.asks_first = personal.asks_first
        self.rules = personal.added_to(self.project.redaction)
        self._checkouts = location.root, location.main_root
        self._read, self._ledger = read, ledger

    def assess(self, memory: Path, *, is_named: bool = False, slug: str | None = None, force: bool = False) -> Case:
        """Writes nothing. A memory that a person has named is mirrored even if it was skipped or its mirror deleted."""
        row = self._row(memory)
        if row.skipped and not is_named:
            return Case(memory, MirrorState.SKIPPED)
        try:
            if not (text := self._read(memory)):
                return Case(memory, MirrorState.IGNORED)
            if slug and slug != row.slug:
                row = Row(slug)
            elif not row.slug and not self._can_keep_name(memory):
                return Case(memory, MirrorState.NEEDS_SLUG)
            row = row._replace(slug=row.slug or memory.stem.replace("_", "-"), skipped=False)
            return self._compare(memory, text, row, is_named, force)
        except FileError as error:
            return Case(memory, MirrorState.FAILED, cause=error.at(memory))

    def carry_out(self, case: Case) -> Case:
        """Writes a new or changed mirror. Any other case comes back as it is."""
        if case.mirror and case.state in (MirrorState.NEW, MirrorState.CHANGED):
            try:
                files.write_text(self.project.root / case.mirror, case.text)
            except OSError as error:
                return case._replace(state=MirrorState.FAILED, cause=explain(error))
            case = case._replace(state=MirrorState.CREATED if case.state is MirrorState.NEW else MirrorState.UPDATED)
        if case.row:
            self._ledger[self._key(case.memory)] = case.row
        return case

    def skip(self, memory: Path) -> Case:
        self._ledger[self._key(memory)] = self._row(memory)._replace(skipped=True)
        return Case(memory, MirrorState.SKIPPED)

    def has_mirrored(self, memory: Path) -> bool:
        row = self._row(memory)
        return bool(row.mirrors) and not row.skipped

    def _compare(self, memory: Path, text: Correction, row: Row, is_named: bool, force: bool) -> Case:
        existing = self._mirror_of(row)
        if isinstance(existing, Mirror):
            row = row._replace(slug=existing.entry.slug)
        path = self._path(row.slug)
        if not existing and row.memory and not is_named:
            return Case(memory, MirrorState.MISSING, path)
        if existing and row.memory == text.digest and not force:
            return Case(memory, MirrorState.UNCHANGED, path, row=row)
        if isinstance(existing, Broken):
            return Case(memory, MirrorState.FAILED, path, cause=existing.error.at(path))

        public, kinds = redacted(text, row.slug, self.rules)
        mirror = self._written(public, existing or (self._committed(path) if row.memory else None), force)
        digest = _digest(read_entry(path, mirror))
        mirrors = (*(old for old in row.mirrors if old != digest), digest)[-VERSIONS_KEPT:]
        case = Case(memory, MirrorState.NEW, path, mirror, Row(row.slug, text.digest, mirrors), tuple(kinds))
        if not existing:
            return case
        if _digest(existing.entry) == digest:
            return case._replace(state=MirrorState.UNCHANGED)
        has_changed = row.memory not in ("", text.digest)
        was_promoted = has_changed and existing.entry.values.status is Status.PROMOTED
        if force or _digest(existing.entry) in row.mirrors:
            return case._replace(state=MirrorState.CHANGED, was_promoted=was_promoted)
        return Case(memory, MirrorState.CONFLICT, path, was_promoted=was_promoted)

    def _written(self, text: Correction, existing: Mirror | None, force: bool) -> str:
        if existing:  # a reviewer may have taken a name out of `source`
            mirror = updated_mirror(existing.text, text, public_name(text.origin, self.rules) if force else None)
        else:
            mirror = new_mirror(public_name(text.origin, self.rules), text, datetime.now(UTC).date())
        if len(mirror.encode()) > files.MAX_BYTES:
            raise FileError("its mirror would be larger than 1 MiB (shorten it)")
        return mirror

    def _mirror_of(self, row: Row) -> Mirror | Broken | None:
        """The mirror under its slug, or under the name that somebody has since given it."""
        root, path = self.project.root, self._path(row.slug)
        if os.path.islink(root / path):
            return Broken(path, FileError("it is a link (replace it with a file, or use --as SLUG)"))
        if os.path.exists(root / path):
            return read_mirror(root, path)
        renamed = next((self._unclaimed[digest] for digest in row.mirrors if digest in self._unclaimed), None)
        return read_mirror(root, renamed) if renamed else None

    def _committed(self, path: str) -> Mirror | None:
        """A mirror that is restored keeps its verdict and its issue, if the last commit still has them."""
        from memory_backlog.git.command import Git, GitError  # the hook never gets here, and cannot afford git

        try:
            data = Git(self.project.root).output("cat-file", "blob", f"HEAD:{path}")
            return Mirror(read_entry(path, files.decode(data)), data)
        except (GitError, FileError):
            return None

    @cached_property
    def _unclaimed(self) -> dict[str, str]:
        """The paths of the mirrors whose slugs are no memory's, by digest."""
        taken = {row.slug for row in self._ledger.values()}
        mirrors = read_folder(self.project.root, self.project.mirror_dir)
        entries = [mirror.entry for mirror in mirrors if isinstance(mirror, Mirror)]
        return {_digest(entry): entry.path for entry in entries if entry.slug not in taken}

    def _row(self, memory: Path) -> Row:
        return self._ledger.get(self._key(memory), Row())

    def _key(self, memory: Path) -> str:
        """A memory that is kept in the repository is the same memory in every worktree."""
        root = next((root for root in self._checkouts if memory.is_relative_to(root)), None)
        return memory.relative_to(root).as_posix() if root else str(memory)

    def _path(self, slug: str) -> str:
        return f"{self.project.mirror_dir}/{slug}.md"

    def _can_keep_name(self, memory: Path) -> bool:
        return is_entry_name(memory.name) and not is_private_name(memory.stem, self.rules)


@contextmanager
def open_mirroring(location: Location, read: Reader, read_only: bool = False) -> Iterator[Mirroring]:
    with open_ledger(location.private_dir, read_only) as ledger:
        yield Mirroring(location, read, ledger)


def _digest(entry: Entry) -> str:
    return Correction(entry.name, entry.description, entry.body, entry.path).digest
