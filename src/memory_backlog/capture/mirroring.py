"""Mirroring one memory: first what its state is, then, if the caller agrees, the write."""

import os
import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files, redaction
from memory_backlog.capture.ledger import Ledger, Row, open_ledger
from memory_backlog.capture.memory import Text, is_private_name, new_mirror, read_memory, redacted, updated_mirror
from memory_backlog.capture.personal import Personal, load_personal
from memory_backlog.errors import FileError, explain
from memory_backlog.git.locate import Location
from memory_backlog.mirror.entry import Entry, Status
from memory_backlog.mirror.folder import Broken, Mirror, is_entry_name, read_folder, read_mirror
from memory_backlog.mirror.reading import read_entry
from memory_backlog.project import Project, load_project

VERSIONS_KEPT = 20


class State(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    CONFLICT = "conflict"
    MISSING = "missing"
    NEEDS_SLUG = "needs-slug"
    SKIPPED = "skipped"
    IGNORED = "ignored"
    FAILED = "failed"


class Case(NamedTuple):
    memory: Path
    state: State
    mirror: str | None = None
    """Its path from the repository's root."""
    text: str = ""
    """The whole mirror as it would be written."""
    row: Row | None = None
    """What the ledger would then say."""
    redacted: tuple[str, ...] = ()
    was_promoted: bool = False
    cause: str = ""

    @property
    def message(self) -> str:
        name, command = self.memory.name, f"memory-backlog mirror {shlex.quote(self.memory.name)}"
        message = {
            State.NEW: f"{name} has no mirror yet",
            State.CHANGED: f"{name} has changed since {self.mirror} was written",
            State.CREATED: f"mirrored {name} to {self.mirror}",
            State.UPDATED: f"updated {self.mirror} from {name}",
            State.UNCHANGED: f"{name} has not changed",
            State.CONFLICT: f"{name} was not mirrored, as {self.mirror} is a reviewer's or a teammate's text; "
            f"run `{command}` with --force, --as SLUG or --skip",
            State.MISSING: f"{self.mirror} is missing; `{command}` restores it, and with --skip forgets it",
            State.NEEDS_SLUG: f"{name} has a name that cannot go in the repository; run `{command} --as SLUG`",
            State.SKIPPED: f"{name} is skipped for good (`{command}` takes that back)",
            State.IGNORED: f"{name} is no feedback memory, or says never to mirror it",
            State.FAILED: self.cause,
        }[self.state]
        if self.state in (State.CREATED, State.UPDATED):
            message += f" ({self.redactions})"
        if self.was_promoted:
            message += "; the rule was already promoted, so its enforcement may have a hole"
        return message

    @property
    def redactions(self) -> str:
        counts = [kind if count == 1 else f"{kind} x{count}" for kind, count in Counter(self.redacted).items()]
        return f"redacted: {', '.join(counts)}" if counts else "nothing redacted"


class Mirroring(NamedTuple):
    project: Project
    personal: Personal
    ledger: Ledger

    @property
    def rules(self) -> redaction.Rules:
        return self.personal.added_to(self.project.redaction)

    def assess(self, memory: Path, *, is_named: bool = False, slug: str | None = None, force: bool = False) -> Case:
        """Writes nothing. A memory that a person has named is mirrored even if it was skipped or its mirror deleted."""
        row = self.ledger.get(str(memory), Row())
        if row.skipped and not is_named:
            return Case(memory, State.SKIPPED)
        try:
            if not (text := read_memory(memory)):
                return Case(memory, State.IGNORED)
            if slug and slug != row.slug:
                row = Row(slug)
            elif not row.slug and not self._can_keep_name(memory):
                return Case(memory, State.NEEDS_SLUG)
            row = row._replace(slug=row.slug or memory.stem.replace("_", "-"), skipped=False)
            return self._compare(memory, text, row, is_named, force)
        except FileError as error:
            return Case(memory, State.FAILED, cause=error.at(memory))

    def carry_out(self, case: Case) -> Case:
        """Writes a new or changed mirror. Any other case comes back as it is."""
        if case.mirror and case.state in (State.NEW, State.CHANGED):
            try:
                files.write_text(self.project.root / case.mirror, case.text)
            except OSError as error:
                return case._replace(state=State.FAILED, cause=f"{case.memory.name} was not mirrored: {explain(error)}")
            case = case._replace(state=State.CREATED if case.state is State.NEW else State.UPDATED)
        if case.row:
            self.ledger[str(case.memory)] = case.row
        return case

    def skip(self, memory: Path) -> Case:
        self.ledger[str(memory)] = self.ledger.get(str(memory), Row())._replace(skipped=True)
        return Case(memory, State.SKIPPED)

    def _compare(self, memory: Path, text: Text, row: Row, is_named: bool, force: bool) -> Case:
        existing = self._mirror_of(row)
        if isinstance(existing, Mirror):
            row = row._replace(slug=existing.entry.slug)
        path = self._path(row.slug)
        if not existing and row.memory and not is_named:
            return Case(memory, State.MISSING, path)
        if existing and row.memory == text.digest and not force:
            return Case(memory, State.UNCHANGED, path, row=row)
        if isinstance(existing, Broken):
            return Case(memory, State.FAILED, path, cause=f"{memory.name} was not mirrored: {existing.error.at(path)}")

        public, kinds = redacted(text, row.slug, self.rules)
        source = self._public_name(memory)
        today = datetime.now(UTC).date()
        mirror = updated_mirror(existing.text, source, public) if existing else new_mirror(source, public, today)
        if len(mirror.encode()) > files.MAX_BYTES:
            raise FileError("its mirror would be larger than 1 MiB (shorten it)")
        digest = _digest(read_entry(path, mirror))
        mirrors = (*(old for old in row.mirrors if old != digest), digest)[-VERSIONS_KEPT:]
        case = Case(memory, State.NEW, path, mirror, Row(row.slug, text.digest, mirrors), tuple(kinds))
        if not existing:
            return case
        if _digest(existing.entry) == digest:
            return case._replace(state=State.UNCHANGED)
        was_promoted = bool(row.memory) and existing.entry.values.status is Status.PROMOTED
        if force or _digest(existing.entry) in row.mirrors:
            return case._replace(state=State.CHANGED, was_promoted=was_promoted)
        return Case(memory, State.CONFLICT, path, was_promoted=was_promoted)

    def _mirror_of(self, row: Row) -> Mirror | Broken | None:
        """The mirror under its slug, or under the name that somebody has since given it."""
        root, path = self.project.root, self._path(row.slug)
        if os.path.islink(root / path):
            return Broken(path, FileError("it is a link (replace it with a file, or use --as SLUG)"))
        if os.path.exists(root / path):
            return read_mirror(root, path)
        taken = {other.slug for other in self.ledger.values()}
        for mirror in read_folder(root, self.project.mirror_dir) if row.mirrors else ():
            if isinstance(mirror, Mirror) and mirror.entry.slug not in taken and _digest(mirror.entry) in row.mirrors:
                return mirror
        return None

    def _path(self, slug: str) -> str:
        return f"{self.project.mirror_dir}/{slug}.md"

    def _can_keep_name(self, memory: Path) -> bool:
        return is_entry_name(memory.name) and memory.name.isprintable() and not is_private_name(memory.stem, self.rules)

    def _public_name(self, memory: Path) -> str:
        name = redaction.redact(memory.stem, self.rules)
        return f"{name}.md" if name.isprintable() and not is_private_name(name, self.rules) else "[redacted].md"


@contextmanager
def open_mirroring(location: Location, read_only: bool = False) -> Iterator[Mirroring]:
    project, personal = load_project(location.root), load_personal()
    with open_ledger(location.private_dir, read_only) as ledger:
        yield Mirroring(project, personal, ledger)


def _digest(entry: Entry) -> str:
    return Text(entry.name, entry.description, entry.body).digest
