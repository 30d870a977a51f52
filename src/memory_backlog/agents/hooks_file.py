"""An agent's JSON settings file, as far as its hooks go. All four agents lay these out alike:

{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "...", "timeout": 30}]}]}}
"""

import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from memory_backlog import files, links
from memory_backlog.errors import Failure, FileError


@dataclass(frozen=True, slots=True)
class Hook:
    event: str
    matcher: str | None
    command: str
    timeout: int | None = field(default=None, compare=False)
    """People may choose their own, so it never makes a hook outdated."""


@dataclass(frozen=True, slots=True)
class HooksFile:
    name: str
    """Its path from the repository's root."""
    real_path: str
    text: str
    settings: dict[str, Any]

    def text_with(self, wanted: Sequence[Hook], in_place_of: Callable[[Hook], bool]) -> str:
        """The file's text with `wanted` as the only hooks of their kind. All else stays, and so does the layout."""
        present = [hook for hook in hooks_in(self.settings) if in_place_of(hook)]
        if len(present) == len(wanted) and all(hook in present for hook in wanted):
            return self.text
        settings = json.loads(json.dumps(self.settings))
        _take_out(settings, in_place_of)
        for hook in wanted:
            groups = settings.setdefault("hooks", {}).setdefault(hook.event, [])
            if not isinstance(groups, list):
                raise _left_alone(self.name, "hooks must be an object of lists")
            entry = _without_none(type="command", command=hook.command, timeout=hook.timeout)
            groups.append(_without_none(matcher=hook.matcher, hooks=[entry]))
        return self._laid_out(settings)

    def save(self, text: str) -> bool:
        """Returns whether the file changed."""
        if text != self.text:
            files.write_text(self.real_path, text)
        return text != self.text

    def _laid_out(self, settings: dict[str, Any]) -> str:
        indent = re.search(r'\n([ \t]+)"', self.text)
        text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
        text = text.replace("\n", "\r\n") if "\r\n" in self.text else text
        # Half of a surrogate pair has no UTF-8, so it goes back as the escape that it came from.
        return text.encode(errors="backslashreplace").decode()


def read_hooks_file(root: Path, name: str) -> HooksFile:
    """A missing file reads as an empty one. Raises Failure for one that could not be written back unharmed."""
    try:
        real_path = links.follow(root, name)
        text = files.read_text(real_path).removeprefix("\ufeff") if os.path.exists(real_path) else ""
        settings = json.loads(text) if text.strip() else {}
    except FileError as error:
        raise Failure(error.at(name)) from None
    except json.JSONDecodeError as error:
        raise _left_alone(f"{name}:{error.lineno}", f"not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise _left_alone(name, "a value is too long or nested too deep") from None
    if not isinstance(settings, dict) or not isinstance(settings.get("hooks", {}), dict):
        raise _left_alone(name, "hooks must be an object of lists")
    return HooksFile(name, real_path, text, settings)


def hooks_in(settings: dict[str, Any]) -> Iterator[Hook]:
    """Every hook that runs a command. Whatever has another shape is passed over."""
    for event, group in _groups(settings):
        yield from filter(None, (_hook(event, group, entry) for entry in group["hooks"]))


def _groups(settings: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    events = settings.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in groups if isinstance(groups, list) else ():
            if isinstance(group, dict) and isinstance(group.get("hooks"), list):
                yield event, group


def _hook(event: str, group: dict[str, Any], entry: object) -> Hook | None:
    if isinstance(entry, dict) and isinstance(command := entry.get("command"), str):
        return Hook(event, group.get("matcher") or None, command)
    return None


def _take_out(settings: dict[str, Any], is_unwanted: Callable[[Hook], bool]) -> None:
    """Removes those hooks, and with them each container that held nothing else."""
    for event, group in list(_groups(settings)):
        kept = [entry for entry in group["hooks"] if not ((hook := _hook(event, group, entry)) and is_unwanted(hook))]
        if kept == group["hooks"]:
            continue
        if kept:
            group["hooks"] = kept
        else:
            settings["hooks"][event].remove(group)
        if not settings["hooks"][event]:
            del settings["hooks"][event]
        if not settings["hooks"]:
            del settings["hooks"]


def _without_none(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}


def _left_alone(place: str, cause: str) -> Failure:
    return Failure(f"{place}: {cause}. The file was not changed; mend it and try again")
