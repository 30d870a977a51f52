"""Reading the hooks in an agent's JSON settings file. All four agents lay these out alike:

{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "...", "timeout": 30}]}]}}
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from memory_backlog import files, links
from memory_backlog.errors import FileError

if TYPE_CHECKING:
    from memory_backlog.agents.agent import Agent, Moment

_STRING_OR_COMMENT = r'(?s)"(?:[^"\\]|\\.)*+"?|(//[^\r\n]*|/\*.*?\*/)|/\*.*'
_PROGRAM = r"""memory[-_]backlog(?:\.exe|@\S+)?["']?\s+"""


class Hook(NamedTuple):
    event: str
    matcher: str | None
    command: str


def is_guard_hook(hook: Hook) -> bool:
    """Whether it runs `guard hook`, alone or as part of a longer command."""
    return re.search(_PROGRAM + r"guard\s+hook\b", hook.command) is not None


def is_mirror_hook(hook: Hook) -> bool:
    return re.search(_PROGRAM + r"hook\b(?! --global)", hook.command) is not None


def is_offer_hook(hook: Hook) -> bool:
    """Whether it is the global hook that offers a personal guard for a new memory."""
    return re.search(_PROGRAM + "hook --global", hook.command) is not None


def calls_guard_hook(agent: Agent, moment: Moment, root: str | None, start: str | None = None) -> bool:
    """Whether a settings file that the session reads has the guard hook run at this moment, such as after a command.

    `root` is the session's checkout, and `start` the folder in which it began.
    """
    return any(
        is_guard_hook(hook) and hook.event in agent.events and agent.events[hook.event].moment == moment
        for hook in _session_hooks(agent, root, start)
    )


def _session_hooks(agent: Agent, root: str | None, start: str | None) -> Iterator[Hook]:
    is_below = root and start and os.path.realpath(start) != os.path.realpath(root)
    in_checkout = [(root, file) for file in agent.project_files if root and not (is_below and file.is_root_only)]
    for folder, file in [*in_checkout, (None, agent.user_file)]:
        try:
            path = links.follow(folder, file.name) if folder else agent.user_folder.path(file.name)
            yield from hooks_in(parse_settings(files.read_text(path), file.allows_comments))
        except FileError:
            continue  # the agent passes over a missing or broken file too


def parse_settings(text: str, allows_comments: bool = True) -> dict[str, Any]:
    """Raises FileError if the text is no JSON object. A blank text is an empty one."""
    plain = plain_json(text, allows_comments)
    try:
        settings = json.loads(plain) if text.strip("\ufeff \t\r\n") else {}
    except json.JSONDecodeError as error:
        cause = "this file cannot have comments" if plain.startswith(("//", "/*"), error.pos) else error.msg
        raise FileError(f"not valid JSON ({cause})", error.lineno) from None
    except (ValueError, RecursionError):
        raise FileError("a value is too long or nested too deep") from None
    if not isinstance(settings, dict):
        raise FileError("the settings must be a JSON object")
    return settings


def plain_json(text: str, allows_comments: bool = True) -> str:
    """The text with spaces in place of its BOM and its comments, so that each value keeps its position."""
    if allows_comments:
        text = re.sub(_STRING_OR_COMMENT, lambda one: re.sub(r"[^\n]", " ", one[1]) if one[1] else one[0], text)
    return re.sub("^\ufeff", " ", text)


def hooks_in(settings: dict[str, Any]) -> Iterator[Hook]:
    """Every hook that runs a command. Whatever has another shape is passed over."""
    return (hook for hook, _ in hooks_with_keys(settings))


def hooks_with_keys(settings: dict[str, Any]) -> Iterator[tuple[Hook, tuple[str | int, ...]]]:
    """Each hook, and the keys and indexes that lead to it."""
    for event, index, group in groups_in(settings):
        for position, entry in enumerate(group["hooks"]):
            if isinstance(entry, dict) and isinstance(command := entry.get("command"), str):
                yield Hook(event, group.get("matcher") or None, command), ("hooks", event, index, "hooks", position)


def groups_in(settings: dict[str, Any]) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """Each matcher with its list of hooks, after its event and its index there."""
    events = settings.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for index, group in enumerate(groups if isinstance(groups, list) else ()):
            if isinstance(group, dict) and isinstance(group.get("hooks"), list):
                yield event, index, group
