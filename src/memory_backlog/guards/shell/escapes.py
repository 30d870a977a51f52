"""Backslash escapes, as `$'...'`, `echo -e` and `printf` read them."""

_LETTERS = dict(zip("abefnrtv\\'\"", "\a\b\x1b\f\n\r\t\v\\'\"", strict=True))
_HEX_WIDTHS = {"x": 2, "u": 4, "U": 8}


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
