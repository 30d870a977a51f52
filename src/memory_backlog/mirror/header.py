"""Frontmatter as people type it: where each value stands in the text, so that it can be read or replaced alone.

Fields are found line by line and not by a YAML parser. Real files hold `description: Rule: test first` and
`promoted_in: #57`, which YAML refuses or reads as null, and a parser is ten times slower.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from memory_backlog.errors import FileError
from memory_backlog.mirror import scalars

MAX_HEADER_BYTES = 64 << 10

_OPENING_FENCE = re.compile(r"\ufeff?\s*+---+[ \t]*(\r?\n)")
_CLOSING_FENCE = re.compile(r"^(?:---+|\.\.\.)[ \t]*\r?(?:\n|\Z)", re.MULTILINE)
_FIRST_CONTENT = re.compile(r"^([ \t]*+)[^\s#]", re.MULTILINE)
_GAP = re.compile(r"(?:\s++|#(?=\s)[^\n]*+|(?<=\n)#[^\n]*+)*+")
_QUOTED = re.compile(r"""(?:"(?:[^"\\]++|\\.)*+"|'(?:[^']++|'')*+')(?=[ \t]*\r?\n|[ \t]+#)""", re.DOTALL)
_BLOCK = re.compile(r"[|>][-+\d]{0,2}(?:[ \t]+#[^\n]*)?[ \t]*\r?(?:\n(?:[ \t][^\n]*+|\r?(?=\n)))*+(?=\n)")
_COMMENT = re.compile(r"\s#(?=\s)|\n#")
_YAML_COMMENT = re.compile(r"\s#")
_ONE_WORD_KEYS = frozenset({"status", "issue", "created", "priority", "relapsed", "type", "state"})


class Field(NamedTuple):
    key: str
    key_start: int
    colon_end: int
    start: int
    end: int
    """The value is `text[start:end]`, without its comment. An empty one stands right after the colon."""
    limit: int
    """Where the next field begins."""
    read: Callable[[str], str | None]


class Header(NamedTuple):
    text: str
    """The whole file."""
    fields: dict[str, Field]
    repeated: list[Field]
    end: int
    """Where the closing fence begins."""
    body_start: int
    indent: str
    newline: str

    @property
    def body(self) -> str:
        return self.text[self.body_start :]

    def get(self, key: str) -> str | None:
        field = self.fields.get(key)
        value = field.read(self.text[field.start : field.end]) if field else None
        return (value or "").strip() or None

    def line(self, key: str) -> int | None:
        return line_at(self.text, self.fields[key].key_start) if key in self.fields else None

    def get_nested(self, outer: str, key: str) -> str | None:
        field = self.fields.get(outer)
        if not field:
            return None
        if self.text.startswith("{", field.start):
            loaded = scalars.load(self.text[field.start : field.end])
            return str(loaded[key]) if isinstance(loaded, dict) and key in loaded else None
        start = self.text.index("\n", field.colon_end) + 1
        first = _FIRST_CONTENT.search(self.text, start, field.limit)
        inner = _fields(self.text, start, field.limit, first[1]) if first else ()
        return self._replace(fields={field.key: field for field in inner}).get(key)

    def with_values(self, values: Mapping[str, str | int | None]) -> str:
        """The text with these values replaced, and every other character as it was. A missing key goes last."""
        text = self.text
        added = [f"{self.indent}{key}: {scalars.write(values[key])}" for key in values if key not in self.fields]
        text = text[: self.end] + "".join(line + self.newline for line in added) + text[self.end :]
        for field in sorted((self.fields[key] for key in values if key in self.fields), key=lambda field: -field.start):
            space = " " * (field.start == field.colon_end)
            text = text[: field.start] + space + scalars.write(values[field.key]) + text[field.end :]
        return text

    def without(self, field: Field) -> str:
        """The text without the lines of this field."""
        return self.text[: field.key_start] + self.text[self.text.index("\n", field.end) + 1 :]


def read_header(text: str) -> Header | None:
    """Returns None if the text does not begin with a fence."""
    opening = _OPENING_FENCE.match(text)
    if not opening:
        if text.startswith(("---\r", "\ufeff---\r")):
            raise FileError("its lines end in a lone CR (save it with LF or CRLF line ends)", 1)
        return None
    start = opening.end()
    closing = _CLOSING_FENCE.search(text, start)
    if not closing:
        raise FileError("the frontmatter is never closed (add a line of ---)", line_at(text, start - 1))
    end = closing.start()
    source = text[start:end]
    if len(source.encode()) > MAX_HEADER_BYTES:
        raise FileError("the frontmatter is larger than 64 KiB (move the text into the body)", line_at(text, start))
    if (conflict := text.find("\n<<<<<<< ", start - 1, end)) >= 0:
        raise FileError("the frontmatter holds a merge conflict (resolve it)", line_at(text, conflict + 1))

    first = _FIRST_CONTENT.search(text, start, end)
    indent = first[1] if first else ""
    if first and not _key_line(indent).match(text, first.start()):
        raise FileError("the frontmatter must be `key: value` lines", line_at(text, first.start()))
    fields: dict[str, Field] = {}
    repeated = []
    for field in _fields(text, start, end, indent):
        if field.read is scalars.read_plain and _may_be_structured(text, field):
            try:
                scalars.refuse_bombs(text[field.key_start : field.limit], source)
            except FileError as error:
                raise FileError(error.cause, line_at(text, field.key_start)) from None
        if field.key in fields:
            repeated.append(field)
        fields[field.key] = field
    return Header(text, fields, repeated, end, closing.end(), indent, opening[1])


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


@cache
def _key_line(indent: str) -> re.Pattern[str]:
    return re.compile(rf"^{indent}(?:([^\s#:{{\[-][^:\n]*+):(?=\s)|([A-Za-z_]++):(?!//))", re.MULTILINE)


def _fields(text: str, start: int, end: int, indent: str) -> Iterator[Field]:
    next_key = _key_line(indent).search
    key = next_key(text, start, end)
    while key:
        colon_end = key.end()
        following = next_key(text, colon_end, end)
        limit = following.start() if following else end
        name = (key[1] or key[2]).strip(" \t\"'").lower().replace("-", "_")
        gap = _GAP.match(text, colon_end, limit)
        begin = gap.end() if gap else colon_end
        read: Callable[[str], str | None] = scalars.read_plain
        if begin == limit:
            begin = finish = colon_end
        elif text[begin] in "\"'" and (quoted := _QUOTED.match(text, begin, end)):
            finish, read = quoted.end(), scalars.read_quoted
            if finish > limit:  # a wrapped line inside the quotes looked like a key
                following = next_key(text, finish, end)
                limit = following.start() if following else end
        elif text[begin] in "|>" and (block := _BLOCK.match(text, begin, limit)):
            finish, read = begin + len(block[0].rstrip()), scalars.read_block
        else:
            finish = begin + len(_without_comment(name, text[begin:limit]))
        yield Field(name, key.start(), colon_end, begin, finish, limit, read)
        key = following


def _without_comment(key: str, written: str) -> str:
    """`# ` starts a comment and `#x` is text, except after a value that is one word or null."""
    if "#" in written:
        word = _YAML_COMMENT.split(written, maxsplit=1)[0].rstrip()
        written = word if key in _ONE_WORD_KEYS or word in scalars.NULLS else _COMMENT.split(written, maxsplit=1)[0]
    return written.rstrip(" \t\r\n")


def _may_be_structured(text: str, field: Field) -> bool:
    return text[field.start] in "[{&*!" or text.find("\n", field.colon_end, field.start) >= 0
