"""Changing values in a mirror's frontmatter, and no other byte of the file."""

import re
from pathlib import Path

from memory_backlog import files
from memory_backlog.errors import FileError
from memory_backlog.files import without_bom
from memory_backlog.mirror.entry import Values
from memory_backlog.mirror.header import Header
from memory_backlog.mirror.reading import mirror_header, read_values

_UNSAFE = "the frontmatter has a shape that cannot be edited safely (write one `key: value` a line)"


def with_values(text: str, values: Values) -> str:
    """The text with `values` in place. A value that already means the same keeps its spelling."""
    header = mirror_header(text)
    changed = {
        key: new for key, old, new in zip(Values._fields, read_values(header), values, strict=True) if old != new
    }
    edited = header.with_values(changed)
    if read_values(_read_back(text, edited)) != values or without_values(edited) != without_values(text):
        raise FileError(_UNSAFE)
    return edited


def with_key(text: str, key: str, value: str | None) -> str:
    """The text with one optional key, such as `relapsed`, set to `value`. None removes the key."""
    header = before = mirror_header(text)
    if value is None:
        while field := header.fields.get(key):  # it may be repeated
            header = _read_back(text, header.without(field))
    elif header.get(key) != value:
        header = _read_back(text, header.with_values({key: value}))
    others = {*before.fields, *header.fields} - {key}
    if header.get(key) != value or any(header.get(other) != before.get(other) for other in others):
        raise FileError(_UNSAFE)
    return header.text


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
    """The text less its four values. If this is equal for two versions, only those values differ."""
    header = mirror_header(text)
    front = text[: header.end]
    fields = [header.fields[key] for key in Values._fields if key in header.fields]
    for field in sorted(fields, key=lambda field: -field.start):
        comments = re.sub(r"^[ \t]*", "", front[field.colon_end : field.start])
        rest = re.sub(r"\A[ \t]*\r?\n", "", comments + front[field.end :])
        front = front[: field.key_start] + rest
    return (front + text[header.end :]).replace("\r\n", "\n")


def _read_back(before: str, after: str) -> Header:
    """Refuses an edit after which the next command, or another tool, could no longer read the file."""
    if len(after.encode()) > files.MAX_BYTES:
        raise FileError("this edit would make the file larger than 1 MiB (shorten it)")
    try:
        header = mirror_header(after)
    except FileError as error:
        raise FileError(f"after this edit {error.cause}", error.line) from None
    if _breaks_yaml(before, after):
        raise FileError(_UNSAFE)
    return header


def _breaks_yaml(before: str, after: str) -> bool:
    """Whether a file that strict YAML readers took before the edit is refused by them after it."""
    import frontmatter
    import yaml

    def is_yaml(text: str) -> bool:
        try:
            frontmatter.parse(without_bom(text))
        except (yaml.YAMLError, ValueError, OverflowError):
            return False
        return True

    return not is_yaml(after) and is_yaml(before)
