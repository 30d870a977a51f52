"""Where Claude Code keeps a project's memories."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from memory_backlog import files, links
from memory_backlog.agents.claude import CLAUDE, LOCAL_FILE
from memory_backlog.agents.hooks_file import hooks_in, is_mirror_hook, parse_settings
from memory_backlog.capture.cases import MirrorState
from memory_backlog.capture.mirroring import open_mirroring
from memory_backlog.errors import FileError
from memory_backlog.git.locate import Location, find_checkout
from memory_backlog.memories.feedback import read_memory

MAX_ENCODED = 200

_MANAGED = {"darwin": "/Library/Application Support/CLAUDE", "win32": "C:/Program Files/ClaudeCode"}
_SUBAGENTS = ".claude/agent-memory", ".claude/agent-memory-local"


class MemoryFolders(NamedTuple):
    paths: list[Path]
    """The project's own folder first, whether or not it exists, then those of its subagents."""
    refused: list[Path]
    """Committed links that put a subagent's folder outside the repository."""

    def memories(self) -> list[Path]:
        """A refused link is listed like a memory, so that it is reported like one that cannot be read."""
        return [*memory_files(self.paths), *self.refused]


def memory_folders(location: Location, starts: Iterable[Path] | None = None) -> MemoryFolders:
    """A subagent keeps its memories under the folder that Claude Code started in, which may be below the root.

    `starts` are such folders to look in. Without them, git is asked for all.
    """
    roots = dict.fromkeys([location.main_root, location.root])
    subagents = {}  # by their paths from the root, so that a worktree's own copy of a folder wins
    for start in (*roots, *(_starts_below(location.root) if starts is None else starts)):
        if (checkout := find_checkout(start)) and checkout.root in roots:
            for kind in _SUBAGENTS:
                for folder in sorted(filter(os.path.isdir, start.glob(f"{kind}/*"))):
                    subagents[folder.relative_to(checkout.root)] = checkout.root
    own = _moved_folder(location) or projects_folder() / encoded(location.main_root) / "memory"
    paths, refused = [os.path.realpath(own)], []
    for folder, root in subagents.items():
        try:
            paths.append(links.follow(root, str(folder)))
        except FileError:
            refused.append(next(root / part for part in (*folder.parents[::-1], folder) if (root / part).is_symlink()))
    return MemoryFolders([*map(Path, dict.fromkeys(paths))], [*dict.fromkeys(refused)])


def memory_files(folders: Iterable[Path]) -> list[Path]:
    """The Markdown files in these folders and below them, of whatever type."""
    return list(dict.fromkeys(path for folder in folders for path in _markdown_in(folder)))


def unmirrored_memories(location: Location) -> int:
    with open_mirroring(location, read_memory, read_only=True) as mirroring:
        return sum(mirroring.assess(path).state is MirrorState.NEW for path in memory_folders(location).memories())


def claude_settings(location: Location | None) -> dict[Path, dict[str, Any]]:
    """Each settings file that can be read, strongest first."""
    roots = [location.root, location.main_root] if location else []
    places = [
        (Path(_MANAGED.get(sys.platform, "/etc/claude-code")), "managed-settings.json"),
        *((root, LOCAL_FILE.name) for root in roots),
        *((root, CLAUDE.team_file) for root in roots[:1]),
        (Path(CLAUDE.user_folder.path()), CLAUDE.user_file.name),
    ]
    found = {}
    for folder, name in places:
        with suppress(FileError):  # Claude Code passes over a broken file too
            text = files.read_text(links.follow(folder, name) if folder in roots else folder / name)
            found[folder / name] = parse_settings(text, allows_comments=False)
    return found


def has_mirror_hook(location: Location | None) -> bool:
    return any(is_mirror_hook(hook) for one in claude_settings(location).values() for hook in hooks_in(one))


def is_memory(file: Path, location: Location | None) -> bool:
    """Whether a real path is in the memory folder of any project or subagent, in a checkout or not."""
    projects, users = projects_folder().resolve(), Path(CLAUDE.user_folder.path("agent-memory")).resolve()
    moved = _moved_folder(location)
    return any(
        (folder.name == "memory" and folder.parent.parent == projects)
        or folder.parent == users
        or folder.parent.as_posix().endswith(_SUBAGENTS)
        or (moved and folder == moved.resolve())
        for folder in file.parents
    )


def users_memory_folders() -> list[Path]:
    """Those of every project, and of the user's own subagents."""
    return [*projects_folder().glob("*/memory"), *Path(CLAUDE.user_folder.path("agent-memory")).glob("*/")]


def projects_folder() -> Path:
    return Path(CLAUDE.user_folder.path("projects"))


def encoded(path: Path) -> str:
    """Claude Code's name for a project's folder. It is written in JavaScript, so it counts UTF-16 units."""
    units = memoryview(str(path).encode("utf-16", "surrogatepass")).cast("H")[1:]
    name = "".join(chr(unit) if chr(unit).isascii() and chr(unit).isalnum() else "-" for unit in units)
    if len(name) <= MAX_ENCODED:
        return name
    code = 0
    for unit in units:  # Java's String.hashCode, a signed 32-bit number
        code = (code * 31 + unit + 2**31) % 2**32 - 2**31
    return f"{name[:MAX_ENCODED]}-{_base_36(abs(code))}"


def _base_36(number: int) -> str:
    rest, digit = divmod(number, 36)
    return (_base_36(rest) if rest else "") + "0123456789abcdefghijklmnopqrstuvwxyz"[digit]


def _moved_folder(location: Location | None) -> Path | None:
    """The strongest `autoMemoryDirectory`. If that one is relative, Claude Code uses the usual folder."""
    given = (settings.get("autoMemoryDirectory") for settings in claude_settings(location).values())
    folder = os.path.expanduser(next((value for value in given if isinstance(value, str)), ""))
    return Path(folder) if os.path.isabs(folder) and "\0" not in folder else None


def _starts_below(root: Path) -> list[Path]:
    """The subfolders that hold subagents' memories. Git keeps the search out of `node_modules` and its like."""
    from memory_backlog.git.command import Git  # the hook on a memory cannot afford it

    even_if_ignored = [f"--exclude=!**/{path}" for path in (".claude", ".claude/agent-memory*", ".claude/*/**")]
    options = "-z", "--cached", "--others", "--exclude-standard", *even_if_ignored
    listing = Git(root).attempt("ls-files", *options, "--", *(f":(glob)*/**/{kind}/**" for kind in _SUBAGENTS))
    return sorted({root / path.rpartition("/.claude/agent-memory")[0] for path in (listing or "").split("\0") if path})


def _markdown_in(folder: Path) -> Iterator[Path]:
    """Also yields a subfolder that cannot be listed, so that it is reported."""
    unlisted: list[OSError] = []
    for parent, subfolders, names in os.walk(folder, onerror=unlisted.append):
        subfolders[:] = sorted(name for name in subfolders if name[0] != ".")
        yield from (Path(parent, name) for name in sorted(names) if name.endswith(".md") and name[0] != ".")
    yield from (Path(error.filename) for error in unlisted if isinstance(error, PermissionError))
