"""Writes a guard's keys, laid out as a person would write it."""

from collections.abc import Mapping, Sequence

Value = str | bool | Sequence["Value"] | Mapping[str, "Value"]

_WIDTH = 120


def keys(table: Mapping[str, Value]) -> str:
    """One line for each key that has a value. A list of one string is written as that string."""
    lines = []
    for key, value in table.items():
        if isinstance(value, list) and len(value) == 1 and key not in ("stops", "allows"):
            value = value[0]
        line = f"{key} = {written(value)}\n"
        if isinstance(value, list) and len(line) > _WIDTH:
            line = f"{key} = [\n" + "".join(f"    {written(item)},\n" for item in value) + "]\n"
        if value:
            lines.append(line)
    return "".join(lines)


def written(value: Value) -> str:
    if isinstance(value, str):
        return '"' + "".join(map(_escaped, value)) + '"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {written(item)}" for key, item in value.items()) + " }"
    return "[" + ", ".join(map(written, value)) + "]"


def _escaped(character: str) -> str:
    escapes = {'"': '\\"', "\\": "\\\\", "\n": "\\n"}
    return escapes.get(character) or (character if character.isprintable() else f"\\U{ord(character):08X}")
