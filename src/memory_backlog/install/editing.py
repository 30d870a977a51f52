"""Putting hooks in the text of a settings file, and taking them out again, byte for byte."""

import json
from collections.abc import Callable

from memory_backlog.agents.hooks_file import Hook, hooks_with_keys, parse_settings
from memory_backlog.errors import FileError
from memory_backlog.install import json_text
from memory_backlog.install.json_text import Keys

Empties = dict[str, str]
"""The lists and objects that were empty before a hook went in, as they were written, by their keys joined with `/`.

The text cannot tell these from the ones that were made for a hook, which go when it does.
"""


def with_hook(text: str | None, hook: Hook, timeout: int | None, empties: Empties) -> str:
    """The text with one more hook. None stands for no file. Adds to `empties`."""
    if text is None:
        text = "{}\n"
    elif not parse_settings(text):
        is_blank = "{" not in text
        empties[""] = "" if is_blank else json_text.source(text, ())
        text += "{}" if is_blank else ""
    events = parse_settings(text).get("hooks", {})
    if not isinstance(events, dict) or not isinstance(events.get(hook.event, []), list):
        raise FileError("hooks must be an object of lists")
    entry = _without_none(type="command", command=hook.command, timeout=timeout)
    group = _without_none(matcher=hook.matcher, hooks=[entry])
    if "hooks" not in parse_settings(text):
        return json_text.appended(text, (), "hooks", {hook.event: [group]})
    keys: Keys = ("hooks", hook.event) if hook.event in events else ("hooks",)
    if not json_text.size(text, keys):
        empties[_name(keys)] = json_text.source(text, keys)
    if hook.event in events:
        return json_text.appended(text, keys, None, group)
    return json_text.appended(text, keys, hook.event, [group])


def with_command(text: str, hook: Hook, command: str) -> str:
    """Changes a hook where it stands, so that it keeps its timeout and whatever else a person gave it."""
    keys = next(keys for found, keys in hooks_with_keys(parse_settings(text)) if found == hook)
    return json_text.replaced(text, (*keys, "command"), json.dumps(command))


def without_hooks(text: str, is_unwanted: Callable[[Hook, list[Hook]], bool], empties: Empties) -> str | None:
    """`is_unwanted` is given each hook, and those before it. Returns None if the file held nothing else."""
    found = list(hooks_with_keys(parse_settings(text)))
    hooks = [hook for hook, _ in found]
    for index, (hook, keys) in reversed(list(enumerate(found))):  # backwards, so that the other indexes stay right
        if is_unwanted(hook, hooks[:index]):
            if (shorter := _without(text, keys, empties)) is None:
                return None
            text = shorter
    return text


def _without(text: str, keys: Keys, empties: Empties) -> str | None:
    """Takes out the hook's entry, or the largest part of the file that holds nothing else."""
    for parent in (keys[:3], keys[:2], keys[:1], ()):  # its group, its event, `hooks`, and the whole object
        siblings = json_text.size(text, keys[:-1]) - 1
        if siblings or json_text.has_comment(json_text.source(text, parent)):
            return json_text.removed(text, keys)
        if _name(parent) in empties:
            return json_text.replaced(text, parent, empties[_name(parent)])
        keys = parent
    return json_text.replaced(text, (), "{}") if json_text.has_comment(text) else None


def _name(keys: Keys) -> str:
    return "/".join(map(str, keys))


def _without_none(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}
