"""The repository's `.memory-backlog.toml`, read without pydantic, which the hook and `check` cannot afford."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from memory_backlog import files, links
from memory_backlog.config.keys import DeploymentKeys, Keys
from memory_backlog.config.mirror_dir import DEFAULT_MIRROR_DIR, SETTINGS_FILE, choose_mirror_dir
from memory_backlog.errors import FileError, UsageError, did_you_mean
from memory_backlog.redaction import Rules

DEPLOYMENT_KEYS = {*DeploymentKeys.__annotations__}
FILE_KEYS = {*Keys.__annotations__, "redaction"}


class Project(NamedTuple):
    root: Path
    mirror_dir: str
    redaction: Rules
    file_values: dict[str, Any]
    """The rest of the file, for `config.resolved` to validate."""

    @property
    def mirror_folder(self) -> Path:
        return self.root / self.mirror_dir


def load_project(root: Path, mirror_dir: str | None = None) -> Project:
    try:
        values = read_toml(Path(links.follow(root, SETTINGS_FILE)))
    except FileError as error:
        raise UsageError(error.at(SETTINGS_FILE)) from None
    if misplaced := sorted(values.keys() & DEPLOYMENT_KEYS):
        raise UsageError(
            f"{SETTINGS_FILE}: {misplaced[0]} cannot be set by a repository (use MEMORY_BACKLOG_{misplaced[0].upper()})"
        )
    refuse_unknown_keys(values, FILE_KEYS, SETTINGS_FILE)
    in_file = values.pop("mirror_dir", DEFAULT_MIRROR_DIR)
    rules = Rules(**redaction_lists(values.pop("redaction", {}), {"allow", "allow_emails", "patterns"}, SETTINGS_FILE))
    return Project(root, choose_mirror_dir(root, in_file, mirror_dir), rules, values)


def read_toml(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    import tomllib

    try:
        return tomllib.loads(files.without_bom(files.read_text(path)))
    except FileError as error:
        raise UsageError(error.at(path)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None


def refuse_unknown_keys(table: dict[str, Any], known: set[str], where: str) -> None:
    if unknown := sorted(table.keys() - known):
        advice = did_you_mean(unknown[0], known, "remove it")
        raise UsageError(f"{where}: unknown key {unknown[0]} ({advice})")


def redaction_lists(table: object, known: set[str], file: str) -> dict[str, tuple[str, ...]]:
    """Validates a `[redaction]` table. Errors never quote a pattern, which may be a customer's name."""
    if not isinstance(table, dict):
        raise UsageError(f"{file}: redaction must be a table ([redaction])")
    refuse_unknown_keys(table, known, f"{file}: [redaction]")
    for key, items in table.items():
        if not isinstance(items, list) or not all(isinstance(item, str) and item for item in items):
            raise UsageError(f"{file}: redaction.{key} must be a list of strings, none of them empty")
    for number, pattern in enumerate(table.get("patterns", ()), 1):
        try:
            re.compile(pattern)
        except (re.error, OverflowError, RecursionError) as error:
            raise UsageError(f"{file}: item {number} of redaction.patterns is no regular expression: {error}") from None
    return {key: tuple(items) for key, items in table.items()}
