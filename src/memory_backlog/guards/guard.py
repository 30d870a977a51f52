"""A guard, built from the plain data that `parsing` makes of its file and `loading` keeps in the cache."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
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
    """One item of `stops` or `allows`: the keys of its table. A plain string in the file is `{"command": ...}` here."""

    def __init__(self, keys: dict[str, str]) -> None:
        self.keys = keys

    def __str__(self) -> str:
        """The example as it would stand in the file."""
        import json

        quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in self.keys.items()}
        if quoted.keys() == {"command"}:
            return quoted["command"]
        return "{ " + ", ".join(f"{key} = {value}" for key, value in quoted.items()) + " }"


class Guard:
    def __init__(self, name: str, data: dict[str, Any], path: str) -> None:
        from memory_backlog.guards.kinds import KINDS  # much imports this module only for its paths

        self.name = name
        self.path = path
        """Its file, from the repository's root."""
        self.message: str = data["message"]
        self.action: str = data["action"]
        self.matchers = [kind(self, table) for key, kind in KINDS.items() for table in data[key]]
        self._examples: dict[str, list[dict[str, str]]] = data["examples"]

    def reads(self, *parts: Reading) -> bool:
        """Whether a matcher needs one of these parts of an activity."""
        return any(matcher.reads in parts for matcher in self.matchers)

    @property
    def stops(self) -> list[Example]:
        return [Example(keys) for keys in self._examples["stops"]]

    @property
    def allows(self) -> list[Example]:
        return [Example(keys) for keys in self._examples["allows"]]
