"""Checks a guard file, and turns it into the plain data that a `Guard` is built from."""

import re
import tomllib
from collections.abc import Collection
from typing import Any

from memory_backlog.errors import FileError, did_you_mean
from memory_backlog.files import decode
from memory_backlog.guards import values
from memory_backlog.guards.guard import MAX_GUARD_BYTES, Guard, guard_path
from memory_backlog.guards.kinds import KINDS
from memory_backlog.guards.kinds.matcher import PLACES

ACTIONS = ("deny", "ask", "remind")
_TOP_KEYS = ("message", "action", "where", "if_exists", "source")
_EXAMPLE_FORMS = {kind.example_keys[0]: kind.example_keys for kind in KINDS.values()}


def parse_guard(name: str, data: bytes, is_personal: bool = False) -> Guard:
    """Raises FileError if the guard is broken."""
    return Guard(name, guard_data(data), guard_path(name), is_personal)


def guard_data(data: bytes) -> dict[str, Any]:
    table = _toml(data)
    _refuse_unknown_keys(table, (*_TOP_KEYS, *KINDS, "examples"), "")
    message = table.get("message", "")
    if not isinstance(message, str) or not message.strip():
        raise FileError('the guard has no message (add message = "..." at the top, saying what to do instead)')
    action = values.choice(table.get("action", "deny"), ACTIONS, "action")
    matchers = {kind: _matchers(kind, table.get(kind, [])) for kind in KINDS}
    if not any(matchers.values()):
        tables = ", ".join(f"[[{kind}]]" for kind in KINDS)
        raise FileError(f"the guard has no matcher (add one of the tables {tables})")
    needed = _strings(table["if_exists"], "if_exists") if "if_exists" in table else []
    return {
        "message": message.strip(),
        "action": action,
        "where": [values.choice(one, PLACES, "where") for one in _strings(table.get("where", [*PLACES]), "where")],
        "if_exists": [values.place(one, "if_exists") for one in needed],
        "source": _source(table["source"]) if "source" in table else None,
        "examples": _examples(table.get("examples", {})),
        **matchers,
    }


def _source(value: object) -> str:
    if not isinstance(value, str) or not all(part.strip() for part in value.partition("::")):
        raise FileError('source must name a file and some of its words, as in "AGENTS.md::Never force-push"')
    return value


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
    readers, required = KINDS[kind].keys(), KINDS[kind].required
    matchers = []
    for number, table in enumerate(tables, 1):
        where = f"[[{kind}]] number {number}" if len(tables) > 1 else f"[[{kind}]]"
        _refuse_unknown_keys(table, readers, f" in {where}")
        if missing := next((keys for keys in required if table.keys().isdisjoint(keys)), None):
            raise FileError(f"{where} needs the key {' or '.join(missing)}")
        places = {key: f"{key} in {where}" for key in table}
        matchers.append(
            {key: [readers[key](one, at) for one in _strings(table[key], at)] for key, at in places.items()}
        )
    return matchers


def _strings(value: object, where: str) -> list[str]:
    items = _listed(value)
    if not items or not all(isinstance(item, str) and item for item in items):
        raise FileError(f"{where} must be a string or a list of strings, and not empty")
    return items


def _examples(table: object) -> dict[str, list[list[dict[str, Any]]]]:
    if not isinstance(table, dict):
        raise FileError("the examples start with the line [examples], in single brackets")
    _refuse_unknown_keys(table, ("stops", "allows"), " in [examples]")
    return {
        key: [[_example(item, key) for item in _listed(one) or [None]] for one in _listed(table.get(key, []))]
        for key in ("stops", "allows")
    }


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _example(item: object, where: str) -> dict[str, Any]:
    if isinstance(item, str):
        return {"command": item}
    if not isinstance(item, dict) or not (form := next((key for key in _EXAMPLE_FORMS if key in item), None)):
        forms = ", ".join(_EXAMPLE_FORMS)
        raise FileError(f"an example in {where} must be a command, or a table with one of the keys {forms}")
    _refuse_unknown_keys(item, _EXAMPLE_FORMS[form], f" in a {form} example in {where}")
    if type(item.get("exit", 0)) is not int or item.get("finish", True) is not True:
        raise FileError(f"in an example in {where}, exit must be a number, and finish must be true")
    if not all(isinstance(value, str) for key, value in item.items() if key not in ("exit", "finish")):
        raise FileError(f"the values of an example in {where} must be strings")
    values.event(item.get("on", "change"), f"on in an example in {where}")
    return item


def _refuse_unknown_keys(table: dict[str, Any], known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            advice = did_you_mean(key, known, f"the keys are {', '.join(known)}")
            if where and key in _TOP_KEYS:
                advice = "move it to the top of the file"
            raise FileError(f"unknown key {key}{where} ({advice})")
