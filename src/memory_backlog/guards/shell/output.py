"""What `echo` and `printf` print, and how a word with braces becomes several."""

from memory_backlog.guards.shell.escapes import unescape
from memory_backlog.guards.shell.syntax import UNKNOWN, UNKNOWN_LINES

_MAX_PRINTED = 1 << 21
_MAX_ALTERNATIVES = 64
_LONGEST_BRACE_WORD = 1024


def echo(words: list[str]) -> str:
    count = 0
    while count < len(words) and words[count].startswith("-") and words[count].rstrip("neE") == "-" != words[count]:
        count += 1
    flags, text = "".join(words[:count]), " ".join(words[count:])
    return (unescape(text) if "e" in flags else text) + ("" if "n" in flags else "\n")


def printf(words: list[str]) -> str:
    """Widths are ignored. Like the real one, it repeats the format until the values are used up."""
    if words[:1] == ["--"]:
        words = words[1:]
    if not words or words[0] == "-v":
        return ""
    start, *fields = unescape(words[0]).replace("%%", "\0").split("%")
    values = words[:0:-1]
    if fields and len(words[0]) * len(values) > _MAX_PRINTED * len(fields):
        return UNKNOWN_LINES
    pieces: list[str] = []
    while not pieces or (fields and values):
        pieces.append(start)
        for field in fields:
            conversion = field.lstrip("0123456789.-+ #")
            value = values.pop() if values else ""
            shown = {"s": value, "d": value, "b": unescape(value)}.get(conversion[:1], UNKNOWN)
            pieces += shown, conversion[1:]
    return "".join(pieces).replace("\0", "%")


def alternatives(word: str) -> list[str]:
    """`a.{js,css}` is `a.js` and `a.css`. A word that would become too many stays as it is."""
    words = [""]
    *groups, end = word.split("}")
    for group in groups:
        before, brace, inside = group.rpartition("{")
        choices = [before + one for one in inside.split(",")] if brace and "," in inside else [group + "}"]
        if len(words) * len(choices) > _MAX_ALTERNATIVES or len(word) > _LONGEST_BRACE_WORD:
            return [word]
        words = [start + choice for start in words for choice in choices]
    return [start + end for start in words]
