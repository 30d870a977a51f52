"""A correction, and the mirror's text that comes of it."""

import re
from collections.abc import Callable
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from memory_backlog import redaction
from memory_backlog.mirror import scalars
from memory_backlog.mirror.entry import Values
from memory_backlog.mirror.reading import mirror_header


class Correction(NamedTuple):
    """What a memory and its mirror have in common."""

    name: str
    description: str
    body: str
    origin: str

    @property
    def digest(self) -> str:
        """Ledgers hold these, so the recipe never changes."""
        return sha256("\0".join(self[:3]).encode()).hexdigest()[:32]


Reader = Callable[[Path], Correction | None]


def redacted(text: Correction, slug: str, rules: redaction.Rules) -> tuple[Correction, list[str]]:
    """The text fit for the repository, and the kind of each thing that was taken out."""
    kinds: list[str] = []

    def clean(part: str) -> str:
        found = redaction.find(part, rules)
        kinds.extend(finding.kind for finding in found)
        return redaction.redact(part, rules) if found else part

    return Correction(clean(text.name) or slug, clean(text.description), clean(text.body), text.origin), kinds


def is_private_name(stem: str, rules: redaction.Rules) -> bool:
    """As a slug, as a `source`, and with its words set apart, since `\\bacme\\b` is not in `feedback_acme_tone`."""
    words = re.sub("[-_]", " ", stem)
    return (
        not stem.isprintable()
        or any(redaction.find(form, rules) for form in {stem, stem.replace("_", "-"), f"{stem}.md"})
        or any(match[0] for pattern in rules.patterns for match in re.finditer(pattern, words))
    )


def public_name(origin: str, rules: redaction.Rules) -> str:
    """The memory's file name, fit for `source`."""
    for stem in (Path(origin).stem, redaction.redact(Path(origin).stem, rules)):
        if not is_private_name(stem, rules):
            return f"{stem}.md"
    return "[redacted].md"


def new_mirror(source: str, text: Correction, today: date) -> str:
    values = {"source": source, "name": text.name, "description": text.description}
    values |= Values()._asdict() | {"created": today.isoformat()}
    front = "".join(f"{key}: {scalars.write(value)}\n" for key, value in values.items())
    return f"---\n{front}---\n\n{text.body}\n"


def updated_mirror(mirror: str, text: Correction, source: str | None) -> str:
    """Keeps the four values, `created`, the line ends, and the keys and comments that people added."""
    header = mirror_header(mirror)
    wanted = {"name": text.name, "description": text.description} | ({"source": source} if source else {})
    front = mirror[: header.body_start].rstrip("\r\n") + f"\n\n{text.body}\n".replace("\n", header.newline)
    changed = {key: value for key, value in wanted.items() if (header.get(key) or "") != value}
    return header._replace(text=front).with_values(changed)
