"""Where Claude Code keeps a project's memories."""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from memory_backlog.agents.claude.feedback import read_memory
from memory_backlog.capture.cases import MirrorState
from memory_backlog.capture.mirroring import open_mirroring
from memory_backlog.git.locate import Location

LOCAL_SETTINGS = ".claude/settings.local.json"
MAX_ENCODED = 200

_MANAGED = {"darwin": "/Library/Application Support/ClaudeCode", "win32": "C:/Program Files/ClaudeCode"}


def memory_folders(location: Location) -> list[Path]:
    """The project's own folder first, whether or not it exists, then those of its agents."""
    agents = {
        folder.relative_to(root): folder
        for root in dict.fromkeys([location.main_root, location.root])  # a worktree's own copy of a folder wins
        for kind in ("agent-memory", "agent-memory-local")
        if (root / ".claude" / kind).is_dir()
        for folder in sorted((root / ".claude" / kind).iterdir())
    }
    own = _moved_folder(location) or projects_folder() / encoded(location.main_root) / "memory"
    return list(dict.fromkeys(Path(os.path.realpath(folder)) for folder in (own, *agents.values())))


def memory_files(folders: Iterable[Path]) -> list[Path]:
    return [
        path for folder in folders for path in sorted(folder.glob("*.md")) if path.is_file() and path.name[0] != "."
    ]


def unmirrored_memories(location: Location) -> int:
    with open_mirroring(location, read_memory, read_only=True) as mirroring:
        return sum(mirroring.assess(path).state is MirrorState.NEW for path in memory_files(memory_folders(location)))


def claude_settings(location: Location) -> dict[Path, dict[str, Any]]:
    """Each settings file that can be read, strongest first."""
    paths = [
        Path(_MANAGED.get(sys.platform, "/etc/claude-code"), "managed-settings.json"),
        location.root / LOCAL_SETTINGS,
        location.main_root / LOCAL_SETTINGS,
        location.root / ".claude/settings.json",
        _config_dir() / "settings.json",
    ]
    found = {}
    for path in paths:
        try:
            settings = json.loads(path.read_bytes())
        except (OSError, ValueError, RecursionError):
            continue  # Claude Code passes over it too
        if isinstance(settings, dict):
            found[path] = settings
    return found


def projects_folder() -> Path:
    return _config_dir() / "projects"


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


def _config_dir() -> Path:
    return Path(os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude"))


def _moved_folder(location: Location) -> Path | None:
    for settings in claude_settings(location).values():
        if isinstance(folder := settings.get("autoMemoryDirectory"), str) and folder and "\0" not in folder:
            return location.root / os.path.expanduser(folder)
    return None
