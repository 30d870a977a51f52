"""Loads a checkout's guards, and a person's own. The hook keeps what was parsed, which costs more than judging."""

from __future__ import annotations

import os
import sys

from memory_backlog import links
from memory_backlog.ask_git import ask_git, git_names
from memory_backlog.errors import FileError, UsageError, did_you_mean
from memory_backlog.git.folders import Checkout, checkout_at
from memory_backlog.guards.cache import read_cache, write_cache
from memory_backlog.guards.disk import read_regular
from memory_backlog.guards.guard import GUARD_DIR, MAX_GUARD_BYTES, MAX_GUARDS, Guard, guard_name, guard_path
from memory_backlog.user_folders import personal_guards_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Parsed = dict[str, Any] | tuple[str, int | None]  # a guard's data, or the cause and line of its error


class GuardFolder:
    """The guards that can be used, sorted by name, and the errors of the broken ones, by name."""

    def __init__(self, is_personal: bool = False) -> None:
        self.is_personal = is_personal
        self.guards: list[Guard] = []
        self.broken: dict[str, FileError] = {}

    def path_of(self, name: str) -> str:
        return os.path.join(personal_guards_folder(), f"{name}.toml") if self.is_personal else guard_path(name)

    @property
    def problems(self) -> list[str]:
        """A sentence for each broken guard."""
        return [error.at(self.path_of(name)) for name, error in self.broken.items()]


def load_guards(root: str | os.PathLike[str], cache: str | None = None) -> GuardFolder:
    """Reads every guard file. `cache` is the path of a file that only saves parsing them again."""
    folder, checkout = GuardFolder(), checkout_at(os.path.realpath(root))
    contents = _read_files(folder, lambda name: links.follow(root, f"{GUARD_DIR}/{name}"))
    if checkout and checkout.may_be_sparse and checkout.root == os.path.realpath(root):
        contents = dict(sorted((_left_out(checkout, cache and f"{cache}.sparse") | contents).items()))
    return _parsed(folder, contents, cache)


def load_personal_guards(cache: str | None = None) -> GuardFolder:
    folder = GuardFolder(is_personal=True)
    return _parsed(folder, _read_files(folder, lambda name: os.path.join(personal_guards_folder(), name)), cache)


def load_both(root: str | os.PathLike[str] | None, names: Sequence[str] = ()) -> list[GuardFolder]:
    """The checkout's guards, if there is a checkout, and the personal ones. A file's path does for its name."""
    folders = [*([load_guards(root)] if root else []), load_personal_guards()]
    names = [os.path.basename(name).removesuffix(".toml") for name in names]
    known = [name for folder in folders for name in (*(guard.name for guard in folder.guards), *folder.broken)]
    for name in names:
        if name not in known:
            advice = did_you_mean(name, known, "make it with `memory-backlog guard new`")
            raise UsageError(f"there is no guard {name} ({advice})")
    for folder in folders if names else ():
        folder.guards = [guard for guard in folder.guards if guard.name in names]
        folder.broken = {name: error for name, error in folder.broken.items() if name in names}
    return folders


def _parsed(folder: GuardFolder, contents: dict[str, bytes], cache: str | None) -> GuardFolder:
    """The cache is looked up by a file's whole content, so it cannot be stale."""
    cached = (read_cache(cache, _parser_version()) if cache and contents else None) or {}
    parsed = {data: cached.get(data) or _parse(data) for data in contents.values()}
    if cache and not parsed.keys() <= cached.keys():
        write_cache(cache, _parser_version(), parsed)
    for name, data in contents.items():
        if isinstance(result := parsed[data], tuple):
            folder.broken[name] = FileError(*result)
        else:
            folder.guards.append(Guard(name, result, folder.path_of(name), folder.is_personal))
    folder.broken = dict(sorted(folder.broken.items()))
    return folder


def _read_files(folder: GuardFolder, follow: Callable[[str], str]) -> dict[str, bytes]:
    """The content of each guard file. A fault of the folder itself is noted for the name `*`."""
    try:
        with os.scandir(follow("")) as found:
            files = {name: file for file in found if (name := guard_name(f"{GUARD_DIR}/{file.name}"))}
    except FileNotFoundError:
        return {}
    except (OSError, FileError) as error:
        folder.broken["*"] = FileError(f"the folder cannot be read: {getattr(error, 'strerror', error)}")
        return {}
    contents = {}
    for count, (name, file) in enumerate(sorted(files.items()), 1):
        try:
            if count > MAX_GUARDS:
                raise FileError(f"a folder can have at most {MAX_GUARDS:,} guards (merge or remove some)")
            contents[name] = _read_file(follow(file.name) if file.is_symlink() else file.path)
        except FileError as error:
            folder.broken[name] = error
    return contents


def _read_file(path: str) -> bytes:
    try:
        data = read_regular(path, MAX_GUARD_BYTES)
    except OSError as error:
        raise FileError(f"cannot be read: {error.strerror}") from None
    if data is None:
        is_large = os.path.isfile(path)
        raise FileError("the file is larger than 64 KiB (split the guard)" if is_large else "it is not a regular file")
    return data


def _left_out(checkout: Checkout, cache: str | None) -> dict[str, bytes]:
    """The guards that a sparse checkout has only in its index."""
    try:
        index = os.stat(os.path.join(checkout.git_dir, "index"))
    except OSError:
        return {}
    version = f"{index.st_ino} {index.st_size} {index.st_mtime_ns}"
    if cache and (kept := read_cache(cache, version)) is not None:
        return kept
    contents = {}
    for row in git_names(checkout.root, "ls-files", "-z", "-t", "--stage", "--", GUARD_DIR) or ():
        about, _, path = row.partition("\t")
        if about.startswith("S 100") and (name := guard_name(path)):
            # A blob that a partial clone cannot fetch makes a broken guard, which is named.
            contents[name] = ask_git(checkout.root, "cat-file", "blob", about.split()[2]) or b""
    if cache and all(contents.values()):
        write_cache(cache, version, contents)
    return contents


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
