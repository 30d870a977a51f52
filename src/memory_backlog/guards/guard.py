"""A guard, built from the plain data that `parsing` makes of its file and `loading` keeps in the cache."""

from __future__ import annotations

import os

from memory_backlog.ask_git import git_names
from memory_backlog.git.folders import checkout_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from typing import Any

    from memory_backlog.guards.kinds.matcher import Reading

GUARD_DIR = ".memory-backlog/guards"
MAX_GUARD_BYTES = 64 << 10
MAX_GUARDS = 1000


def guard_path(name: str) -> str:
    return f"{GUARD_DIR}/{name}.toml"


def guard_name(path: str) -> str | None:
    """The name of the guard at this path from the repository's root, or None if the file is no guard."""
    folder, _, file = path.rpartition("/")
    is_guard = folder == GUARD_DIR and file.endswith(".toml") and not file.startswith(".")
    return file.removesuffix(".toml") if is_guard else None


class Example:
    """One item of `stops` or `allows`: the things that happen, in order. A plain string is `{"command": ...}` here."""

    def __init__(self, items: list[dict[str, Any]]) -> None:
        self.items = items

    def __str__(self) -> str:
        """The example as it would stand in the file."""
        import json

        shown = []
        for item in self.items:
            quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in item.items()}
            table = "{ " + ", ".join(f"{key} = {value}" for key, value in quoted.items()) + " }"
            shown.append(quoted["command"] if quoted.keys() == {"command"} else table)
        return shown[0] if len(shown) == 1 else f"[{', '.join(shown)}]"


class Guard:
    def __init__(self, name: str, data: dict[str, Any], path: str, is_personal: bool = False) -> None:
        from memory_backlog.guards.kinds import KINDS  # much imports this module only for its paths

        self.name = name
        self.path = path
        """Its file: from the repository's root or, for a personal guard, absolute."""
        self.is_personal = is_personal
        self.message: str = data["message"]
        self.action: str = data["action"]
        self.where: Sequence[str] = data["where"]
        self.if_exists: Sequence[str] = data["if_exists"]
        self.source: str | None = data["source"]
        """Where the rule is written, as `AGENTS.md::some of its words`."""
        self.matchers = [kind(self, table) for key, kind in KINDS.items() for table in data[key]]
        self._examples: dict[str, list[list[dict[str, Any]]]] = data["examples"]

    def is_for(self, places: Collection[str]) -> bool:
        """Whether it can match in one of these places, such as the hook."""
        return any(place in self.where and place in matcher.places for matcher in self.matchers for place in places)

    def applies_in(self, root: str) -> bool:
        """Whether `if_exists` holds in the checkout at `root`, which is "" for none."""
        if not self.if_exists or any(root and os.path.lexists(os.path.join(root, path)) for path in self.if_exists):
            return True
        if not (checkout := root and checkout_at(root)) or not checkout.may_be_sparse:
            return False
        rows = git_names(root, "--literal-pathspecs", "ls-files", "-z", "-t", "--", *self.if_exists) or ()
        return any(row.startswith("S") for row in rows)  # which the checkout has, but leaves off the disk

    def reads(self, *parts: Reading) -> bool:
        """Whether a matcher needs one of these parts of an activity."""
        return any(matcher.reads in parts for matcher in self.matchers)

    @property
    def stops(self) -> list[Example]:
        return [Example(items) for items in self._examples["stops"]]

    @property
    def allows(self) -> list[Example]:
        return [Example(items) for items in self._examples["allows"]]
