"""Text that an agent reads and a rendered page does not show.

A mirror becomes an agent's prompt, and a reviewer may see only the rendered page. The Markdown parser says what is
code, HTML or a link, so nothing here guesses at that.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from memory_backlog.check.findings import line_finder
from memory_backlog.markdown import lines_outside_code, split_lines, visit_blocks
from memory_backlog.mirror.reading import OFF

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MAX_PARAGRAPH = 10_000
"""In characters. The parser's time for one paragraph can grow with the square of its length."""

WHY_IT_MATTERS = "which an agent reads and a rendered page does not show"

Hidden = tuple[int, str]
"""A line's number, from 1, and what is hidden there."""

# Every way to hide text has one of these. Most mirrors have none, and are spared the parser.
_SIGN = rf"<(?!{OFF[1:]})/?[A-Za-z!?]|\][:(]|(?:```|~~~)[ \t]*+[^\s`~]++[ \t]++\S|-[ :]*+\||\|[ :]*+-"
_HIDING_HTML = {
    "a hidden comment": rf"(?!{OFF})<[!?]",
    "an HTML element that hides its content": r"<(?:script|style|template|details|noscript|iframe|object|svg)\b",
    "text inside an HTML tag": (
        r"""</?[a-z][^\s<>]*+(?:\s++(?:href|src|align|width|height)=["']?[^\s<>]*+)*+\s++[^\s<>/]"""
        r"|</?[a-z]++(?:-\w++){3}"
    ),
}
_FOOTNOTE = r"\[\^[^\[\]\s]++\]"
INVISIBLE = (
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\u3164\ufeff\uffa0\U000e0000-\U000e007f\U000e0100-\U000e01ef]"
    # Emoji and several scripts need joiners and selectors, so these count only beside ASCII or in a run.
    "|(?<=[\x00-\x7f])[\u200c\u200d]|[\u200c\u200d](?=[\x00-\x7f])|[\ufe00-\ufe0f]{2}"
)


def may_hide(text: str) -> bool:
    """False if no part of the text, however it is cut into lines, can hide anything."""
    return not _is_plain_ascii(text) or re.search(_SIGN, text) is not None


def hidden_text(markdown: str) -> list[Hidden]:
    """All that a rendered page would hide. The comment that parks an entry is exempt."""
    found = set(_invisible_characters(markdown))
    if re.search(_SIGN, markdown):
        found.update(_hidden_by_markup(markdown), _unused_footnotes(markdown))
    return sorted(found)


def _is_plain_ascii(text: str) -> bool:
    return text.isascii() and text.replace("\n", "").isprintable()


def _invisible_characters(text: str) -> Iterator[Hidden]:
    """One for each line that has any."""
    if not _is_plain_ascii(text) and (marks := list(re.finditer(INVISIBLE, text))):
        line_at = line_finder(text)
        for line, mark in {line_at(mark.start()): mark[0][0] for mark in marks}.items():
            yield line, f"an invisible character (U+{ord(mark):04X})"


def _hidden_by_markup(markdown: str) -> Iterator[Hidden]:
    blocks = _BlockReader(markdown)
    env = visit_blocks(markdown, blocks.read, tables=True)
    yield from blocks.hidden
    used: set[str] = set()
    for line, text in blocks.paragraphs:
        if len(text) > MAX_PARAGRAPH:
            yield line, "a paragraph too long to search for text"
        else:
            yield from _in_paragraph(line, text, env, used)
    unused = [one for label, one in env.get("references", {}).items() if label not in used and label[0] != "^"]
    for definition in [*unused, *env.get("duplicate_refs", ())]:
        yield definition["map"][0] + 1, "a hidden comment in a link definition that nothing uses"


def _unused_footnotes(markdown: str) -> Iterator[Hidden]:
    """GitHub drops them. The parser knows no footnotes, so it is asked only which lines are code."""
    if mentions := Counter(re.findall(_FOOTNOTE, markdown)):
        for index, line in lines_outside_code(markdown):
            if (start := re.match(f" *({_FOOTNOTE}):", line)) and mentions[start[1]] == 1:
                yield index + 1, "a footnote that nothing refers to"


class _BlockReader:
    """Takes note of what blocks hide, and keeps the paragraphs that could hide more."""

    def __init__(self, markdown: str) -> None:
        self.hidden: list[Hidden] = []
        self.paragraphs: list[tuple[int, str]] = []
        self._lines = split_lines(markdown)
        self._columns = 0

    def read(self, token: "Token") -> None:
        first = token.map[0] if token.map else 0
        line = first + 1
        if token.type == "html_block":
            self.hidden += _in_html(line, token.content)
        elif token.type == "inline" and re.search(r"[<\[]", token.content):
            self.paragraphs.append((line, token.content))
        elif token.type == "fence" and len(token.info.split()) > 1:
            self.hidden.append((line, "words after the language of a code fence"))
        elif token.type == "thead_open":
            self._columns = _cells(self._lines[first])
        elif token.type == "tr_open" and _cells(self._lines[first]) > self._columns:
            self.hidden.append((line, "a table cell beyond the last column"))


def _cells(row: str) -> int:
    return len(re.split(r"(?<!\\)\|", row.lstrip("> \t").rstrip().removeprefix("|").removesuffix("|")))


def _in_html(first_line: int, html: str) -> Iterator[Hidden]:
    line_at = line_finder(html)
    for what, pattern in _HIDING_HTML.items():
        yield from ((first_line + line_at(match.start()) - 1, what) for match in re.finditer(pattern, html, re.I))


def _in_paragraph(line: int, text: str, env: dict[str, Any], used: set[str]) -> Iterator[Hidden]:
    """Adds the labels of the link definitions that it uses to `used`."""
    tokens = _inline_parser().parseInline(text, env)[0].children or []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.type == "html_inline":
            yield from _in_html(line, token.content)
        elif token.type in ("link_open", "image"):
            used.add(token.meta.get("label", ""))
            if token.attrGet("title"):
                yield line, "a link's title"
            if token.type == "image" and len(token.content.split()) > 2:
                yield line, "an image's description"
            if following and (token.type, following.type) == ("link_open", "link_close"):
                yield line, "a link with no text"
        line += token.content.count("\n")


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without its rule for line ends, they stay in the tokens' text, where they can be counted.
    return MarkdownIt("commonmark", {"store_labels": True}).disable(["newline", "emphasis", "entity"])
