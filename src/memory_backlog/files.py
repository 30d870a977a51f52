"""Reading text within a limit, and replacing a file all at once."""

import os
from contextlib import suppress
from os import PathLike

from memory_backlog.errors import FileError

MAX_BYTES = 1 << 20

_READ_BINARY = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        # A file object makes twice the system calls, which shows over ten thousand mirrors.
        descriptor = os.open(path, _READ_BINARY)
        try:
            data = b""
            while len(data) <= MAX_BYTES and (more := os.read(descriptor, 1 << 13)):
                data += more
        finally:
            os.close(descriptor)
    except OSError as error:
        raise FileError(f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise FileError("the file is larger than 1 MiB (shorten it)")
    return data


def decode(data: bytes) -> str:
    """Keeps a BOM and the line ends, so that encoding the text again gives the same bytes."""
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise FileError("the text is not UTF-8 (save it as UTF-8)", data.count(b"\n", 0, error.start) + 1) from None


def without_bom(text: str) -> str:
    """For reading only. Text that is written back keeps the mark that some Windows editors put at its start."""
    return text.removeprefix("\ufeff")


def read_text(path: str | PathLike[str]) -> str:
    return decode(read_bytes(path))


def write_text(path: str | PathLike[str], text: str) -> None:
    """Writes `text` so that a crash or a full disk leaves the old file or the new one. The file's mode stays."""
    data = text.encode()
    folder, name = os.path.split(path)
    os.makedirs(folder, exist_ok=True)
    # The name is fixed so that the next write clears away whatever a killed one left.
    draft = os.path.join(folder, f".{name[-50:]}.tmp")
    try:
        with suppress(FileNotFoundError):
            os.unlink(draft)
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, os.stat(path).st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        with suppress(OSError):
            os.unlink(draft)
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
