"""A feedback memory, and the mirror's text that comes of it."""

import re
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files, redaction
from memory_backlog.errors import FileError
from memory_backlog.markdown import lines_outside_code
from memory_backlog.mirror import scalars
from memory_backlog.mirror.entry import Values
from memory_backlog.mirror.header import read_header
from memory_backlog.mirror.reading import mirror_header, says_off, tidy

_SAYS_FEEDBACK = rb"""(?im)^[ \t]*type:[ \t]*["']?feedback\b"""
_HEADING = r"(?m)^ {0,3}(?:#{1,6}[ \t]++(\S.*)|(\S.*+)\n=+[ \t]*$)"


class Text(NamedTuple):
    """What a memory and its mirror have in common."""

    name: str
    description: str
    body: str

    @property
    def digest(self) -> str:
        """Ledgers hold these, so the recipe never changes."""
        return sha256("\0".join(self).encode()).hexdigest()[:32]


def read_memory(path: Path) -> Text | None:
    """None for a file that is no feedback memory, or that asks never to be mirrored."""
    is_feedback = path.name.lower().startswith(("feedback_", "feedback-"))
    data = b""
    try:
        data = files.read_bytes(path)
        text = files.decode(data).replace("\r\n", "\n").replace("\r", "\n")
        header = read_header(text)
    except FileError:
        if is_feedback or re.search(_SAYS_FEEDBACK, data):
            raise
        return None
    types = [header.get("type"), header.get_nested("metadata", "type")] if header else []
    body = tidy(header.body if header else text.removeprefix("\ufeff"))
    if not (is_feedback or "feedback" in [kind.lower() for kind in types if kind]) or says_off(body):
        return None
    if not header:
        return Text(_first_heading(body), "", body)
    return Text(header.get("name") or _first_heading(body), header.get("description") or "", body)


def redacted(text: Text, slug: str, rules: redaction.Rules) -> tuple[Text, list[str]]:
    """The text fit for the repository, and the kind of each thing that was taken out."""
    kinds: list[str] = []

    def clean(part: str) -> str:
        found = redaction.find(part, rules)
        kinds.extend(finding.kind for finding in found)
        return redaction.redact(part, rules) if found else part

    return Text(clean(text.name) or slug, clean(text.description), clean(text.body)), kinds


def is_private_name(stem: str, rules: redaction.Rules) -> bool:
    """As a slug, as a `source`, and with its words set apart, since `\\bacme\\b` is not in `feedback_acme_tone`."""
    words = re.sub("[-_]", " ", stem)
    return (
        not stem.isprintable()
        or any(redaction.find(form, rules) for form in {stem, stem.replace("_", "-"), f"{stem}.md"})
        or any(match[0] for pattern in rules.patterns for match in re.finditer(pattern, words))
    )


def public_name(memory: Path, rules: redaction.Rules) -> str:
    """The memory's file name, fit for `source`."""
    for stem in (memory.stem, redaction.redact(memory.stem, rules)):
        if not is_private_name(stem, rules):
            return f"{stem}.md"
    return "[redacted].md"


def new_mirror(source: str, text: Text, today: date) -> str:
    values = {"source": source, "name": text.name, "description": text.description}
    values |= Values()._asdict() | {"created": today.isoformat()}
    front = "".join(f"{key}: {scalars.write(value)}\n" for key, value in values.items())
    return f"---\n{front}---\n\n{text.body}\n"


def updated_mirror(mirror: str, text: Text, source: str | None) -> str:
    """Keeps the four values, `created`, the line ends, and the keys and comments that people added."""
    header = mirror_header(mirror)
    wanted = {"name": text.name, "description": text.description} | ({"source": source} if source else {})
    front = mirror[: header.body_start].rstrip("\r\n") + f"\n\n{text.body}\n".replace("\n", header.newline)
    changed = {key: value for key, value in wanted.items() if (header.get(key) or "") != value}
    return header._replace(text=front).with_values(changed)


def _first_heading(body: str) -> str:
    """A `#` line inside a code block is a shell comment, but ruling that out is slow, so it is done only if need be."""
    first = re.search(_HEADING, body)
    if first and re.search("```|~~~", body[: first.start()]):
        first = re.search(_HEADING, "\n".join(line for _, line in lines_outside_code(body)))
    return re.sub(r"\s#+$", "", (first[1] or first[2]).strip()).rstrip() if first else ""
