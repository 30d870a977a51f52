"""Checks a guard file, and turns it into the plain data that a `Guard` is built from."""

import re
import tomllib
import warnings
from collections.abc import Callable, Collection
from typing import Any

from memory_backlog.errors import FileError, did_you_mean
from memory_backlog.files import decode
from memory_backlog.guards.guard import MAX_GUARD_BYTES, Guard

ACTIONS = ("deny", "ask", "remind")
EVENTS = ("create", "change", "delete")
_EXAMPLE_FORMS = {"command": ("command", "branch"), "path": ("path", "adds", "on"), "commit": ("commit",)}

# The plain text that a pattern starts with, after any flag and anchor. A character that may be left out ends it.
_LEADING_TEXT = re.compile(r"(?:\(\?[ims]+\))?(?:\^|\\[Ab]|\\s[*+])*((?:(?:[^\\.^$*+?{}\[\]()]|\\\W)(?![*?{]))*)")


def parse_guard(name: str, data: bytes) -> Guard:
    """Raises FileError if the guard is broken."""
    return Guard(name, guard_data(data))


def guard_data(data: bytes) -> dict[str, Any]:
    table = _toml(data)
    _refuse_unknown_keys(table, ("message", "action", *_MATCHER_KEYS, "examples"), "")
    message = table.get("message", "")
    if not isinstance(message, str) or not message.strip():
        raise FileError('the guard has no message (add message = "..." at the top, saying what to do instead)')
    action = _choice(table.get("action", "deny"), ACTIONS, "action")
    matchers = {kind: _matchers(kind, table.get(kind, [])) for kind in _MATCHER_KEYS}
    if not any(matchers.values()):
        raise FileError("the guard has no matcher (add a [[command]], [[file]] or [[commit]] table)")
    return {"message": message.strip(), "action": action, "examples": _examples(table.get("examples", {})), **matchers}


def _toml(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_GUARD_BYTES:
        raise FileError("the file is larger than 64 KiB (split the guard)")
    try:
        return tomllib.loads(decode(data).removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at line (\d+), column \d+\)$", str(error))
        cause = str(error)[: place.start()] if place else str(error)
        advice = " (put a pattern in 'single quotes')" if "Unescaped" in cause else ""
        raise FileError(f"not valid TOML: {cause}{advice}", int(place[1]) if place else None) from None


def _matchers(kind: str, tables: object) -> list[dict[str, Any]]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise FileError(f"a {kind} matcher starts with the line [[{kind}]], in double brackets")
    readers, required = _MATCHER_KEYS[kind], _REQUIRED_KEYS[kind]
    matchers = []
    for number, table in enumerate(tables, 1):
        where = f"[[{kind}]] number {number}" if len(tables) > 1 else f"[[{kind}]]"
        _refuse_unknown_keys(table, readers, f" in {where}")
        if not any(key in table for key in required):
            raise FileError(f"{where} needs the key {' or '.join(required)}")
        places = {key: f"{key} in {where}" for key in table}
        matchers.append(
            {key: [readers[key](one, at) for one in _strings(table[key], at)] for key, at in places.items()}
        )
    return matchers


def _strings(value: object, where: str) -> list[str]:
    items: list[Any] = value if isinstance(value, list) else [value]
    if not items or not all(isinstance(item, str) and item for item in items):
        raise FileError(f"{where} must be a string or a list of strings, and not empty")
    return items


def _word(word: str, where: str) -> str:
    if not word.strip():
        raise FileError(f"{where} must not be blank")
    return word.strip()


def _run(words: str, where: str) -> list[str]:
    """Refuses what could never match, since the first word is a base name and the others are operands."""
    program, *operands = _word(words, where).split()
    if "/" in program:
        raise FileError(f"{where} must name the program without its folder (write {program.rpartition('/')[2]})")
    if option := next((word for word in operands if word.startswith("-") and word != "-"), None):
        raise FileError(f'{where} holds the option {option} (move it to with = "{option}")')
    return [program.removesuffix(".exe"), *operands]


def _pattern(source: str, where: str) -> tuple[str, str]:
    """The pattern, and the clue of `patterns.Pattern`."""
    if "\b" in source:
        raise FileError(rf"""{where} holds a backspace, which "\b" means in double quotes (use 'single quotes')""")
    try:
        with warnings.catch_warnings(action="error", category=FutureWarning):  # such as for `[[:alpha:]]`
            re.compile(source, re.MULTILINE)
    except (re.error, FutureWarning, OverflowError, RecursionError) as error:
        raise FileError(f"{where} is not a Python regular expression: {error}") from None
    leading = _LEADING_TEXT.match(source)
    clue = re.sub(r"\\(.)", r"\1", leading[1], flags=re.DOTALL) if leading and "|" not in source else ""
    return source, clue.casefold()


def _path(line: str, where: str) -> tuple[str, str, bool]:
    """A gitignore pattern as a regular expression, text that each path that fits it holds, and False for a `!`."""
    from pathspec import PathSpec

    try:
        [pattern] = PathSpec.from_lines("gitignore", [line]).patterns
    except (ValueError, re.error):
        pattern = None
    if pattern is None or pattern.include is None or pattern.regex is None:
        raise FileError(f'{where}: "{line}" is not a gitignore pattern')
    if line.removeprefix("!").startswith(("./", "../")):
        raise FileError(f'{where}: "{line}" fits no file (start at the root of the repository, as in "/src")')
    plain = re.split(r"[*?/\s]", re.split(r"[\[\\]", line.removeprefix("!"))[0])
    return pattern.regex.pattern, max(plain, key=len), pattern.include


def _examples(table: object) -> dict[str, list[dict[str, str]]]:
    if not isinstance(table, dict):
        raise FileError("the examples start with the line [examples], in single brackets")
    _refuse_unknown_keys(table, ("stops", "allows"), " in [examples]")
    lists = {key: table.get(key, []) for key in ("stops", "allows")}
    return {
        key: [_example(item, key) for item in (items if isinstance(items, list) else [items])]
        for key, items in lists.items()
    }


def _example(item: object, where: str) -> dict[str, str]:
    if isinstance(item, str):
        return {"command": item}
    if not isinstance(item, dict) or not (form := next((key for key in _EXAMPLE_FORMS if key in item), None)):
        raise FileError(f"an example in {where} must be a command, or a table with the key command, path or commit")
    _refuse_unknown_keys(item, _EXAMPLE_FORMS[form], f" in a {form} example in {where}")
    if not all(isinstance(value, str) for value in item.values()):
        raise FileError(f"the values of an example in {where} must be strings")
    _choice(item.get("on", "change"), EVENTS, f"on in an example in {where}")
    return item


def _choice(value: object, choices: tuple[str, ...], where: str) -> str:
    if not isinstance(value, str) or value not in choices:
        raise FileError(f"{where} must be {', '.join(choices[:-1])} or {choices[-1]}, not {value!r}")
    return value


def _refuse_unknown_keys(table: dict[str, Any], known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            advice = did_you_mean(key, known, f"the keys are {', '.join(known)}")
            if where and key in ("message", "action"):
                advice = "move it to the top of the file"
            raise FileError(f"unknown key {key}{where} ({advice})")


# For each key of a matcher, what checks and converts one of its strings.
_MATCHER_KEYS: dict[str, dict[str, Callable[[str, str], object]]] = {
    "command": {"run": _run, "with": _word, "without": _word, "text": _pattern, "piped_to": _word, "branch": _word},
    "file": {"paths": _path, "on": lambda value, where: _choice(value, EVENTS, where), "adds": _pattern},
    "commit": {"text": _pattern},
}
_REQUIRED_KEYS = {"command": ("run",), "file": ("paths", "adds"), "commit": ("text",)}
