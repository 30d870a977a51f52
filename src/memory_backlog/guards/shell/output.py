"""Text that the shell works out: what `echo` and `printf` print, backslash escapes, and words with braces."""

from memory_backlog.guards.shell.syntax import UNKNOWN, UNKNOWN_LINES

_MAX_PRINTED = 1 << 21
_MAX_ALTERNATIVES = 64
_LONGEST_BRACE_WORD = 1024
_LETTERS = dict(zip("abefnrtv\\'\"", "\a\b\x1b\f\n\r\t\v\\'\"", strict=True))
_HEX_WIDTHS = {"x": 2, "u": 4, "U": 8}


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


def unescape(text: str) -> str:
    r"""Turns `\n`, `\x41`, `\u2014` and `\101` into what they stand for. Numbered bytes are read as UTF-8."""
    if "\\" not in text:
        return text
    data = bytearray()
    position = 0
    while (backslash := text.find("\\", position)) >= 0:
        meaning, length = _escape(text[backslash + 1 : backslash + 10])
        data += text[position:backslash].encode(errors="replace") + meaning
        position = backslash + 1 + length
    return (data + text[position:].encode(errors="replace")).decode(errors="replace")


def _escape(ahead: str) -> tuple[bytes, int]:
    """The meaning of the escape that `ahead` starts with, and its length without the backslash."""
    letter = ahead[:1]
    if letter in _LETTERS:
        return _LETTERS[letter].encode(), 1
    if digits := _leading(ahead[:3], "01234567"):
        return bytes([int(digits, 8) & 0xFF]), len(digits)
    if digits := _leading(ahead[1 : 1 + _HEX_WIDTHS.get(letter, 0)], "0123456789abcdefABCDEF"):
        code = min(int(digits, 16), 0x10FFFF)
        return bytes([code]) if letter == "x" else chr(code).encode(errors="replace"), 1 + len(digits)
    return b"\\", 0


def _leading(text: str, characters: str) -> str:
    return text[: len(text) - len(text.lstrip(characters))]
