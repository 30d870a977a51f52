"""Changing one value in the text of a JSON file, comments and all, so that every other byte stays.

Each function takes a valid text, and the keys and indexes that lead to a value in it. `removed` undoes `appended`,
except that it cannot know what white space an empty list or object held.
"""

import json
import re
from typing import NamedTuple

from memory_backlog.agents.hooks_file import plain_json

Keys = tuple[str | int, ...]

_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_REST_OF_LINE = re.compile(r"[ \t]*(?=[\r\n])")


class _Member(NamedTuple):
    """The positions of a list's item, or of an object's key and value."""

    key: str | int
    start: int
    value_start: int
    end: int


def source(text: str, keys: Keys) -> str:
    """The value as it is written."""
    member = _find(plain_json(text), keys)
    return text[member.value_start : member.end]


def size(text: str, keys: Keys) -> int:
    """How many members a list or an object has, counting each copy of a key."""
    plain = plain_json(text)
    return len(_members(plain, _find(plain, keys)))


def has_comment(text: str) -> bool:
    return plain_json(text) != plain_json(text, allows_comments=False)


def replaced(text: str, keys: Keys, new_source: str) -> str:
    member = _find(plain_json(text), keys)
    return text[: member.value_start] + new_source + text[member.end :]


def appended(text: str, keys: Keys, key: str | None, value: object) -> str:
    """With a last member in a list, or under `key` in an object, laid out like its neighbour or else like the file."""
    plain = plain_json(text)
    parent = _find(plain, keys)
    members, closer = _members(plain, parent), parent.end - 1
    at = len(text[:closer].rstrip())  # a comment stays with the member that it follows
    newline = "\r\n" if "\r\n" in text else "\n"
    step = found[1] if (found := re.search(r'\n([ \t]+)"', plain)) else "  "
    outer = _indent_at(text, parent.value_start)
    if members:
        indent = _indent_at(text, members[-1].start)
        has_own_line = text.endswith("\n" + indent, 0, members[-1].start) or _is_in_comment(text, at)
    else:
        indent, has_own_line = outer + step, not keys or "\n" in plain.strip()
    new = ("" if key is None else f"{json.dumps(key)}: ") + json.dumps(value, indent=step if has_own_line else None)
    if has_own_line:
        new = f"\n{new}".replace("\n", newline + indent)
        at = rest.end() if (rest := _REST_OF_LINE.match(text, at)) else at
    if members:
        last = members[-1].end
        return f"{text[:last]},{text[last:at]}{'' if has_own_line else ' '}{new}{text[at:]}"
    if has_comment(text[parent.value_start : closer]):
        return text[:at] + new + text[at:]
    return text[: parent.value_start + 1] + new + (newline + outer if has_own_line else "") + text[closer:]


def removed(text: str, keys: Keys) -> str:
    """Without this member, the line break or the space before it, and one comma."""
    plain = plain_json(text)
    members = _members(plain, _find(plain, keys[:-1]))
    member = _find(plain, keys)
    index = members.index(member)
    before, after = text[: member.start], text[member.end :]
    if index + 1 < len(members):
        comma = plain.index(",", member.end) - member.end
        after = after[:comma] + after[comma + 1 :]
    elif index:
        comma = plain.index(",", members[index - 1].end)
        before = before[:comma] + before[comma + 1 :]
    joined = re.sub(r"\r?\n\Z", "", before.rstrip(" \t"))
    is_swallowed = _is_in_comment(joined, len(joined)) and not _REST_OF_LINE.match(after)
    return (before if is_swallowed else joined) + after


def _find(plain: str, keys: Keys) -> _Member:
    start = len(plain) - len(plain.lstrip())
    found = _Member("", start, start, len(plain.rstrip()))
    for key in keys:
        found = {member.key: member for member in _members(plain, found)}[key]  # of two keys, the last one counts
    return found


def _members(plain: str, parent: _Member) -> list[_Member]:
    decode, members = json.JSONDecoder().raw_decode, list[_Member]()
    end = parent.value_start + 1
    while (start := _next_value(plain, end)) < parent.end - 1:
        key, end = decode(plain, start) if plain[parent.value_start] == "{" else (len(members), start)
        _, end = decode(plain, value_start := _next_value(plain, end))
        members.append(_Member(key, start, value_start, end))
    return members


def _next_value(plain: str, position: int) -> int:
    return found.end() if (found := _BETWEEN_VALUES.match(plain, position)) else position


def _indent_at(text: str, position: int) -> str:
    line = text[:position].rpartition("\n")[2]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _is_in_comment(text: str, position: int) -> bool:
    """Whether what is written at `position` would be part of a `//` comment."""
    return plain_json(text[:position] + "0")[-1] != "0"
