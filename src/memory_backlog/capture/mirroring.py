"""Mirroring one memory: first what its state is, then, if the caller agrees, the write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from memory_backlog import files
from memory_backlog.capture.cases import Case, MirrorState
from memory_backlog.capture.correction import (
    Correction,
    Reader,
    digest_of,
    is_private_name,
    new_mirror,
    public_name,
    redacted,
    slug_for,
    updated_mirror,
)
from memory_backlog.capture.ledger import Ledger, Row, open_ledger
from memory_backlog.config.personal import load_personal
from memory_backlog.config.project import load_project
from memory_backlog.errors import FileError, explain
from memory_backlog.git.locate import Location
from memory_backlog.mirror.entry import Status
from memory_backlog.mirror.folder import Broken, Mirror, is_entry_name, read_folder, read_mirror
from memory_backlog.mirror.reading import read_entry

if TYPE_CHECKING:
    from memory_backlog.redaction.names import People

VERSIONS_KEPT = 20


class Mirroring:
    """Mirrors memories into one checkout. `read` gets the correction out of a memory, whichever agent wrote it."""

    def __init__(self, location: Location, read: Reader, ledger: Ledger) -> None:
        self.project, personal = load_project(location.root), load_personal()
        self.asks_first = personal.asks_first
        self.rules = personal.added_to(self.project.redaction)
        self._checkouts = location.root, location.main_root
        self._read, self._ledger = read, ledger

    def assess(self, memory: Path, *, is_named: bool = False, slug: str | None = None, force: bool = False) -> Case:
        """Writes nothing. A memory that a person has named is mirrored even if it was skipped or its mirror deleted."""
        row = self.row(memory)
        if row.skipped and not is_named:
            return Case(memory, MirrorState.SKIPPED)
        try:
            if not (correction := self._read(memory)):
                return Case(memory, MirrorState.IGNORED)
            if slug and slug != row.slug:
                row = Row(slug)
            if not row.slug:
                return self._compare_first(memory, correction, force)
            return self._compare(memory, correction, row._replace(skipped=False), is_named, force)
        except FileError as error:
            return Case(memory, MirrorState.FAILED, detail=error.at(memory))

    def carry_out(self, case: Case) -> Case:
        """Writes a new or changed mirror. Any other case comes back as it is."""
        if case.mirror and case.row and case.state in (MirrorState.NEW, MirrorState.CHANGED):
            # The ledger learns the mirror's digest first, so that after a crash that text is still known as ours.
            before = self.row(case.memory)
            intent = case.row._replace(memory=before.memory if before.slug == case.row.slug else "")
            try:
                self._ledger.record_now(self._key(case.memory), intent)
                files.write_text(self.project.root / case.mirror, case.text)
            except OSError as error:
                self.set_row(case.memory, before)
                return case._replace(state=MirrorState.FAILED, detail=explain(error))
            case = case._replace(state=MirrorState.CREATED if case.state is MirrorState.NEW else MirrorState.UPDATED)
        if case.row:
            self.set_row(case.memory, case.row)
        return case

    def row(self, memory: Path) -> Row:
        return self._ledger.rows.get(self._key(memory), Row())

    def set_row(self, memory: Path, row: Row) -> None:
        self._ledger.rows[self._key(memory)] = row

    def mirror_of(self, row: Row) -> Mirror | Broken | None:
        """The mirror under its slug, or under the name that somebody has since given it."""
        root, path = self.project.root, self._path(row.slug)
        if os.path.islink(root / path):
            return Broken(path, FileError("it is a link (replace it with a file, or use --as SLUG)"))
        if os.path.exists(root / path):
            return read_mirror(root, path)
        renamed = next((self._unclaimed[digest] for digest in row.mirrors if digest in self._unclaimed), None)
        return read_mirror(root, renamed) if renamed else None

    def warnings(self, mirror: str) -> tuple[str, ...]:
        from memory_backlog.redaction.cautions import find_cautions

        return tuple(caution.message for caution in find_cautions(mirror, self._people, self.rules.allow))

    def _compare_first(self, memory: Path, correction: Correction, force: bool) -> Case:
        """The slug is the file's stem. If `git/tests.md` has taken `tests`, then `ci/tests.md` gets `ci-tests`."""
        for stem in (memory.stem, f"{memory.parent.name}-{memory.stem}"):
            if not is_entry_name(f"{stem}.md") or is_private_name(stem, self.rules):
                return Case(memory, MirrorState.NEEDS_SLUG)
            slug = slug_for(stem)
            case = self._compare(memory, correction, Row(slug), is_named=False, force=force)
            if case.state is not MirrorState.CONFLICT or not self._is_taken_by_another_folder(slug, memory):
                break
        return case

    def _compare(self, memory: Path, correction: Correction, row: Row, is_named: bool, force: bool) -> Case:
        existing = self.mirror_of(row)
        if isinstance(existing, Mirror):
            row = row._replace(slug=existing.entry.slug)
        path = self._path(row.slug)
        if not existing and row.memory and not is_named:
            return Case(memory, MirrorState.MISSING, path)
        if existing and row.memory == digest_of(correction) and not force:
            return Case(memory, MirrorState.UNCHANGED, path, row=row)
        if isinstance(existing, Broken):
            return Case(memory, MirrorState.FAILED, path, detail=existing.error.at(path))

        public, kinds = redacted(correction, row.slug, self.rules)
        text = self._text(public, existing or (self._committed(path) if row.memory else None), force)
        digest = digest_of(read_entry(path, text))
        mirrors = (*(old for old in row.mirrors if old != digest), digest)[-VERSIONS_KEPT:]
        case = Case(memory, MirrorState.NEW, path, text, Row(row.slug, digest_of(correction), mirrors), tuple(kinds))
        if not existing:
            return case._replace(warnings=self.warnings(text))
        if digest_of(existing.entry) == digest:
            return case._replace(state=MirrorState.UNCHANGED)
        has_changed = row.memory not in ("", digest_of(correction))
        was_promoted = has_changed and existing.entry.values.status is Status.PROMOTED
        if force or digest_of(existing.entry) in row.mirrors:
            return case._replace(state=MirrorState.CHANGED, was_promoted=was_promoted, warnings=self.warnings(text))
        return Case(memory, MirrorState.CONFLICT, path, text, was_promoted=was_promoted, theirs=existing.text)

    def _text(self, public: Correction, existing: Mirror | None, force: bool) -> str:
        source = public_name(public.origin, self.rules)
        if existing:  # a reviewer may have taken a name out of `source`
            return updated_mirror(existing.text, public, source if force else None)
        return new_mirror(source, public, datetime.now(UTC).date())

    def _committed(self, path: str) -> Mirror | None:
        """A mirror that is restored keeps its verdict and its issue, if the last commit still has them."""
        from memory_backlog.git.command import Git, GitError  # the hook never gets here, and cannot afford it

        try:
            data = Git(self.project.root).output("cat-file", "blob", f"HEAD:{path}")
            return Mirror(read_entry(path, files.decode(data)), data)
        except (GitError, FileError):
            return None

    def _is_taken_by_another_folder(self, slug: str, memory: Path) -> bool:
        holders = (self.project.root / key for key, row in self._ledger.rows.items() if row.slug == slug)
        return any(holder.parent.name != memory.parent.name and holder.exists() for holder in holders)

    @cached_property
    def _unclaimed(self) -> dict[str, str]:
        """The paths of the mirrors whose slugs are no memory's, by digest."""
        taken = {row.slug for row in self._ledger.rows.values()}
        mirrors = read_folder(self.project.root, self.project.mirror_dir)
        entries = [mirror.entry for mirror in mirrors if isinstance(mirror, Mirror)]
        return {digest_of(entry): entry.path for entry in entries if entry.slug not in taken}

    @cached_property
    def _people(self) -> "People":
        from memory_backlog.git.people import identities
        from memory_backlog.redaction.names import People

        return People(identities(self.project.root))

    def _key(self, memory: Path) -> str:
        """A memory that is kept in the repository is the same memory in every worktree."""
        root = next((root for root in self._checkouts if memory.is_relative_to(root)), None)
        return memory.relative_to(root).as_posix() if root else str(memory)

    def _path(self, slug: str) -> str:
        return f"{self.project.mirror_dir}/{slug}.md"


@contextmanager
def open_mirroring(location: Location, read: Reader, read_only: bool = False) -> Iterator[Mirroring]:
    with open_ledger(location.private_dir, read_only) as ledger:
        yield Mirroring(location, read, ledger)
