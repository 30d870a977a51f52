"""A correction, wherever it was written down, and the mirror's text that comes of it."""

import re
from collections.abc import Callable
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files, redaction
from memory_backlog.errors import FileError, UsageError
from memory_backlog.mirror import scalars
from memory_backlog.mirror.entry import Entry, Values
from memory_backlog.mirror.folder import is_entry_name
from memory_backlog.mirror.reading import mirror_header
from memory_backlog.redaction.custom import find_patterns


class Correction(NamedTuple):
    """What an agent was told to do differently."""

    name: str
    description: str
    body: str
    origin: str
    """Where it was written down, such as the memory's file name. It becomes the mirror's `source`."""


Reader = Callable[[Path], Correction | None]
"""Gives a memory's correction, or None if it holds none. Raises FileError if the memory cannot be read."""


def digest_of(text: Correction | Entry) -> str:
    """Covers what a memory and its mirror have in common. Ledgers store these digests, so the method never changes."""
    return sha256("\0".join([text.name, text.description, text.body]).encode()).hexdigest()[:32]


def redacted(correction: Correction, slug: str, rules: redaction.Rules) -> tuple[Correction, list[str]]:
    """The correction with its text fit for the repository, and the kind of each thing that was taken out."""
    kinds: list[str] = []

    def clean(part: str) -> str:
        found = redaction.find(part, rules)
        kinds.extend(finding.kind for finding in found)
        return redaction.redact(part, rules) if found else part

    name, description, body, origin = correction
    return Correction(clean(name) or slug, clean(description), clean(body), origin), kinds


def is_private_name(stem: str, rules: redaction.Rules) -> bool:
    """Whether a file's name would give away private text, as a slug or as a `source`."""
    if not stem.isprintable() or any(redaction.find(form, rules) for form in {stem, slug_for(stem), f"{stem}.md"}):
        return True
    words = re.sub("[-_]", " ", stem)  # the pattern `\bacme\b` is not found in `feedback_acme_tone`
    return any(find_patterns(words, rules))


def slug_for(stem: str) -> str:
    return stem.replace("_", "-")


def require_slug(slug: str, rules: redaction.Rules) -> None:
    """Refuses a slug that a person gave with `--as`, unless it can name a mirror."""
    if not (re.fullmatch(r"\w[\w.-]{0,150}(?<!\.md)", slug) and is_entry_name(f"{slug}.md")):
        raise UsageError("--as takes a slug of letters, digits and dashes, such as feedback-small-batches")
    if is_private_name(slug, rules):
        raise UsageError("redaction would change that slug; choose another")


def public_name(file_name: str, rules: redaction.Rules) -> str:
    """A memory's file name, fit for `source`."""
    stem = file_name.removesuffix(".md")
    if not is_private_name(stem, rules):
        return f"{stem}.md"
    stem = redaction.redact(stem, rules)
    return "[redacted].md" if is_private_name(stem, rules) else f"{stem}.md"


def new_mirror(source: str, correction: Correction | Entry, today: date) -> str:
    values = {"source": source, "name": correction.name, "description": correction.description}
    values |= Values()._asdict() | {"created": today.isoformat()}
    front = "".join(f"{key}: {scalars.write(value)}\n" for key, value in values.items())
    return within_limit(f"---\n{front}---\n\n{correction.body}\n")


def updated_mirror(mirror: str, correction: Correction, source: str | None) -> str:
    """Keeps the status and verdict, `created`, the line ends, and the keys and comments that people added."""
    header = mirror_header(mirror)
    wanted = {"name": correction.name, "description": correction.description} | ({"source": source} if source else {})
    front = mirror[: header.body_start].rstrip("\r\n") + f"\n\n{correction.body}\n".replace("\n", header.newline)
    changed = {key: value for key, value in wanted.items() if (header.get(key) or "") != value}
    return within_limit(header._replace(text=front).with_values(changed))


def within_limit(mirror: str) -> str:
    if len(mirror.encode()) > files.MAX_BYTES:
        raise FileError("its mirror would be larger than 1 MiB (shorten it)")
    return mirror
