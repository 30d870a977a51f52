"""Changing the four values and no other byte."""

import re
from pathlib import Path

from memory_backlog import files
from memory_backlog.errors import FileError
from memory_backlog.mirror.entry import Values
from memory_backlog.mirror.reading import mirror_header, read_values


def with_values(text: str, values: Values) -> str:
    """The text with `values` in place. A value that already means the same keeps its spelling."""
    header = mirror_header(text)
    changed = {
        key: new for key, old, new in zip(Values._fields, read_values(header), values, strict=True) if old != new
    }
    edited = header.with_values(changed)
    if values_of(edited) != values or without_values(edited) != without_values(text) or _breaks_yaml(text, edited):
        raise FileError("the frontmatter has a shape that cannot be edited safely (write one `key: value` a line)")
    return edited


def save_values(path: Path, expected: Values, values: Values) -> bool:
    """Edits the file, unless somebody has changed its values since they were `expected`."""
    text = files.read_text(path)
    if values_of(text) != expected:
        return False
    files.write_text(path, with_values(text, values))
    return True


def values_of(text: str) -> Values:
    return read_values(mirror_header(text))


def without_values(text: str) -> str:
    """All that a status edit must leave alone. Two versions differ only in their values if this is equal."""
    header = mirror_header(text)
    front = text[: header.end]
    fields = [header.fields[key] for key in Values._fields if key in header.fields]
    for field in sorted(fields, key=lambda field: -field.start):
        comments = re.sub(r"^[ \t]*", "", front[field.colon_end : field.start])
        rest = re.sub(r"\A[ \t]*\r?\n", "", comments + front[field.end :])
        front = front[: field.key_start] + rest
    return (front + text[header.end :]).replace("\r\n", "\n")


def _breaks_yaml(before: str, after: str) -> bool:
    """Reads the edit back as other tools will: a file that was valid YAML must still be."""
    import frontmatter
    import yaml

    def is_yaml(text: str) -> bool:
        try:
            frontmatter.parse(text.removeprefix("\ufeff"))
        except (yaml.YAMLError, ValueError, OverflowError):
            return False
        return True

    return not is_yaml(after) and is_yaml(before)
