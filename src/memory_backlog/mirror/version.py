"""One version of a mirror's file, in the parts by which two are compared."""

from typing import NamedTuple

from memory_backlog import files
from memory_backlog.errors import FileError
from memory_backlog.mirror.editing import without_values
from memory_backlog.mirror.entry import Values
from memory_backlog.mirror.reading import read_entry


class Version(NamedTuple):
    values: Values
    rest: tuple[str, bool]
    """The text without the four values, and whether it has CRLF line ends."""
    is_parked: bool

    @classmethod
    def of(cls, data: bytes | None) -> "Version | None":
        """None for a file that is missing or cannot be read."""
        try:
            entry = read_entry("", text := files.decode(data or b""))
        except FileError:
            return None
        return cls(entry.values, (without_values(text), "\r\n" in text), entry.is_parked)
