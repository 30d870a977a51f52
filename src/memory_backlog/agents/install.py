"""Putting the hooks in Claude Code's personal project settings, and taking them out."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from memory_backlog import files
from memory_backlog.agents.claude.memories import LOCAL_SETTINGS, claude_settings
from memory_backlog.errors import Failure, FileError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location

EVENTS = {"PostToolUse": {"matcher": "Write|Edit|MultiEdit"}, "SessionStart": {}}

_LEFT_ALONE = "mend it, as it was left alone"
_OURS = re.compile(r"""memory[-_]backlog(?:\.exe)?["']? hook$""")
_HYDRAFLOWS = re.compile(r"mirror[-_.\w]*(?:memor|feedback)|(?:memor|feedback)[-_.\w]*mirror", re.IGNORECASE)


def install_hooks(location: Location) -> bool:
    """Returns whether the file changed."""
    path, command = location.root / LOCAL_SETTINGS, f"{_program()} hook"
    settings = _read(path)
    ours = sorted((event, hook["command"]) for event, hook in _hooks(settings) if _is_ours(hook))
    if ours == [(event, command) for event in sorted(EVENTS)]:
        return False
    hooks = _without_ours(settings).setdefault("hooks", {})
    for event, group in EVENTS.items():
        hooks.setdefault(event, []).append({**group, "hooks": [{"type": "command", "command": command}]})
    _write(path, settings)
    return True


def remove_hooks(location: Location) -> bool:
    path = location.root / LOCAL_SETTINGS
    settings = _read(path)
    if not any(_is_ours(hook) for _, hook in _hooks(settings)):
        return False
    _write(path, _without_ours(settings))
    return True


def keep_out_of_git(location: Location) -> bool:
    """Has git ignore the settings file, which holds a path of this machine. False if it is already committed."""
    git = Git(location.root)
    if git.attempt("check-ignore", "--no-index", LOCAL_SETTINGS) is None:
        exclude = location.common_dir / "info/exclude"
        exclude.parent.mkdir(exist_ok=True)
        with exclude.open("a") as file:
            file.write(f"\n/{LOCAL_SETTINGS}\n")
    return not git("ls-files", LOCAL_SETTINGS)


def installed_commands(location: Location) -> dict[str, str]:
    """Our command for each event that has one, in any settings file."""
    every = [pair for settings in claude_settings(location).values() for pair in _hooks(settings)]
    return {event: hook["command"] for event, hook in reversed(every) if _is_ours(hook)}


def hydraflow_hooks(location: Location) -> list[Path]:
    """The settings files with HydraFlow's own mirror hook, which resets a mirror's status whenever it runs."""
    return [
        path
        for path, settings in claude_settings(location).items()
        if any(_HYDRAFLOWS.search(hook["command"]) and not _is_ours(hook) for _, hook in _hooks(settings))
    ]


def _program() -> str:
    """How to start this very installation with no help from PATH, which a hook may not share."""
    path, flags = shutil.which(sys.argv[0]) or "", ""
    if Path(path).stem != "memory-backlog":
        path, flags = sys.executable, " -P -m memory_backlog"  # -P: import nothing from the project
    return "'" + Path(os.path.abspath(path)).as_posix().replace("'", "'\\''") + "'" + flags


def _read(path: Path) -> dict[str, Any]:
    try:
        text = files.read_text(path).removeprefix("\ufeff") if path.exists() else ""
        settings = json.loads(text) if text.strip() else {}
    except FileError as error:
        raise Failure(error.at(LOCAL_SETTINGS)) from None
    except json.JSONDecodeError as error:
        raise Failure(f"{LOCAL_SETTINGS}:{error.lineno}: not valid JSON ({error.msg}); {_LEFT_ALONE}") from None
    except (ValueError, RecursionError):
        raise Failure(f"{LOCAL_SETTINGS}: a value is too long or nested too deep; {_LEFT_ALONE}") from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(isinstance(hooks.get(event, []), list) for event in EVENTS):
        raise Failure(f"{LOCAL_SETTINGS}: hooks must be an object of lists; {_LEFT_ALONE}")
    return dict(settings)


def _write(path: Path, settings: dict[str, Any]) -> None:
    text = json.dumps(settings, indent=2, ensure_ascii=False) + "\n"
    # Half of a surrogate pair has no UTF-8, so it goes back as the escape that it came from.
    files.write_text(path.resolve(), text.encode(errors="backslashreplace").decode())


def _groups(settings: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    events = settings.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in groups if isinstance(groups, list) else ():
            if isinstance(group, dict) and isinstance(group.get("hooks"), list):
                yield event, group


def _hooks(settings: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for event, group in _groups(settings):
        yield from ((event, hook) for hook in group["hooks"] if _command(hook))


def _command(hook: object) -> str:
    return command if isinstance(hook, dict) and isinstance(command := hook.get("command"), str) else ""


def _is_ours(hook: object) -> bool:
    return _OURS.search(_command(hook)) is not None


def _without_ours(settings: dict[str, Any]) -> dict[str, Any]:
    """Takes our hooks out, and with them each container that held nothing else."""
    for event, group in [(event, group) for event, group in _groups(settings) if any(map(_is_ours, group["hooks"]))]:
        group["hooks"] = [hook for hook in group["hooks"] if not _is_ours(hook)]
        if not group["hooks"]:
            settings["hooks"][event].remove(group)
        if not settings["hooks"][event]:
            del settings["hooks"][event]
        if not settings["hooks"]:
            del settings["hooks"]
    return settings
