"""Loads a checkout's guards. The hook keeps what was parsed in a cache, since parsing costs more than judging."""

from __future__ import annotations

import marshal
import os
import sys

from memory_backlog import links
from memory_backlog.errors import FileError, UsageError, did_you_mean
from memory_backlog.guards.disk import read_regular
from memory_backlog.guards.guard import GUARD_DIR, MAX_GUARD_BYTES, MAX_GUARDS, Guard, guard_name, guard_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Parsed = dict[str, Any] | tuple[str, int | None]  # a guard's data, or the cause and line of its error


class GuardFolder:
    """The guards that can be used, sorted by name, and the errors of the broken ones."""

    def __init__(self, guards: list[Guard], broken: dict[str, FileError]) -> None:
        self.guards = guards
        self.broken = broken

    def only(self, names: Sequence[str]) -> GuardFolder:
        """The named guards, or all of them if there are no names. The path of a guard's file does for its name."""
        if not names:
            return self
        names = [os.path.basename(name).removesuffix(".toml") for name in names]
        known = [*(guard.name for guard in self.guards), *self.broken]
        for name in names:
            if name not in known:
                advice = did_you_mean(name, known, "make it with `memory-backlog guard new`")
                raise UsageError(f"there is no guard {name} in {GUARD_DIR} ({advice})")
        broken = {name: error for name, error in self.broken.items() if name in names}
        return GuardFolder([guard for guard in self.guards if guard.name in names], broken)


def load_guards(root: str | os.PathLike[str], cache: str | None = None) -> GuardFolder:
    """Reads every guard file. `cache` is the path of a file in the git folder, which only saves parsing them again.

    The cache is looked up by a file's whole content, so it cannot be stale. If it is damaged, it is written anew.
    """
    contents, broken = _read_files(root)
    cached = _read_cache(cache) if cache and contents else {}
    parsed = {data: cached.get(data) or _parse(data) for data in contents.values()}
    if cache and not parsed.keys() <= cached.keys():
        _write_cache(cache, parsed)
    guards = []
    for name, data in contents.items():
        if isinstance(result := parsed[data], tuple):
            broken[name] = FileError(*result)
        else:
            guards.append(Guard(name, result, guard_path(name)))
    return GuardFolder(guards, dict(sorted(broken.items())))


def _read_files(root: str | os.PathLike[str]) -> tuple[dict[str, bytes], dict[str, FileError]]:
    """The content of each guard file, or why it cannot be read. A fault of the folder is reported for the name `*`."""
    try:
        with os.scandir(links.follow(root, GUARD_DIR)) as found:
            files = {name: file for file in found if (name := guard_name(f"{GUARD_DIR}/{file.name}"))}
    except FileNotFoundError:
        return {}, {}
    except OSError as error:
        return {}, {"*": FileError(f"the folder cannot be read: {error.strerror}")}
    except FileError as error:
        return {}, {"*": error}
    contents, broken = {}, {}
    for count, name in enumerate(sorted(files), 1):
        try:
            if count > MAX_GUARDS:
                raise FileError(f"a repository can have at most {MAX_GUARDS:,} guards (merge or remove some)")
            file = files[name]
            contents[name] = _read_file(links.follow(root, guard_path(name)) if file.is_symlink() else file.path)
        except FileError as error:
            broken[name] = error
    return contents, broken


def _read_file(path: str) -> bytes:
    try:
        data = read_regular(path, MAX_GUARD_BYTES)
    except OSError as error:
        raise FileError(f"cannot be read: {error.strerror}") from None
    if data is None:
        is_large = os.path.isfile(path)
        raise FileError("the file is larger than 64 KiB (split the guard)" if is_large else "it is not a regular file")
    return data


def _parse(data: bytes) -> Parsed:
    from memory_backlog.guards.parsing import guard_data

    try:
        return guard_data(data)
    except FileError as error:
        return error.cause, error.line


def _parser_version() -> str:
    """Changes whenever the same file could be parsed differently: with the parser's code, or with Python."""
    code = (os.path.join(os.path.dirname(__file__), name) for name in ("parsing.py", "values.py", "kinds"))
    return f"{sys.version} {[os.stat(path).st_mtime_ns for path in code]}"


def _read_cache(path: str) -> dict[bytes, Parsed]:
    """The format is `marshal`, which needs no import. It holds strings, lists and dicts, and nothing in it is run."""
    try:
        with open(path, "rb") as file:
            version, checksum, data = file.read().split(b"\0", 2)
        if version == _parser_version().encode() and int(checksum) == _checksum(data):
            return dict(marshal.loads(data))
    except (OSError, ValueError, EOFError, TypeError):
        pass
    return {}


def _write_cache(path: str, parsed: dict[bytes, Parsed]) -> None:
    """Hooks run in parallel, so one may read what another has half written. The checksum tells it so."""
    data = marshal.dumps(parsed)
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(b"%s\0%d\0%s" % (_parser_version().encode(), _checksum(data), data))
    except OSError:
        pass  # in a read-only git folder, the guards are parsed on each call


def _checksum(data: bytes) -> int:
    from zlib import crc32

    return crc32(data)
