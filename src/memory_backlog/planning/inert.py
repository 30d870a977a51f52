"""Putting a memory's Markdown in an issue so that it stays text.

It must mention nobody, cross-reference nothing, load no image, hide nothing and swallow nothing after it. The few
characters that could do so are defused, and the result is parsed again to prove it. Whatever fails that proof is
shown whole in a code block, which is less pleasant to read and always safe.
The only links that we add are those from `[[another_memory]]` to its mirror.
"""

import re
from collections.abc import Callable, Collection
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from memory_backlog.markdown import code_block, code_span, lines_outside_code, split_lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MENTION = r"(?<![A-Za-z0-9])@[A-Za-z0-9][\w-]*+(?:/[\w-]++)?"
_REFERENCE = r"(?:(?<![\w./-])[\w.-]++(?:/[\w.-]++)?)?#[0-9]++|(?<![A-Za-z0-9])[Gg][Hh]-[0-9]++"
_ISSUE_PATH = r"/(?:issues|pull|discussions)/[0-9]"
_ACTIVE = re.compile(f"{_MENTION}|{_REFERENCE}|{_ISSUE_PATH}", re.ASCII)
_ADDRESS = r"(?:(?i:https?|ftp)://|(?i:www)\.)"
_PIECE = re.compile(
    "|".join(
        [
            r"(?P<kept>\\[!-/:;=-@\[-`{-~]|(?P<ticks>`++)(?:[^`\n]++|\n(?!\n)|(?!(?P=ticks)(?!`))`++)*+(?P=ticks)|`++)",
            rf"(?P<address>{_ADDRESS}[^\s<>`]*[^\s<>`.,:;!?*_~)\]'\"])",
            r"(?<!!)\[\[(?P<wikilink>[^\[\]\n`\\$]{1,200})\]\]",
            rf"(?P<active>{_MENTION}|{_REFERENCE})",
            r"(?P<markup>\\<|<(?=[A-Za-z/!?])|&(?=#?\w+;)|(?<=\])[(:]|\$(?=[^$\n]*\\))",
        ]
    ),
    re.ASCII,
)
_ESCAPES = {"<": "&lt;", "\\<": "&lt;", "&": "&amp;", "(": "\\(", ":": "\\:", "$": "`$`"}
_RENDERED_FENCES = re.compile("mermaid|math|geojson|topojson|stl", re.IGNORECASE)
_TABLE_RULE = re.compile(r"(?=.*-)(?=.*[|:])[-\s>|:]++")
_END = "end of the memory"


def as_text(markdown: str, url_of_link: Callable[[str], str | None] = lambda link: None) -> str:
    """`url_of_link` is given the text between the brackets of each `[[link]]`, and says where that leads."""
    markdown = "\n".join(split_lines(markdown.replace("\0", "\ufffd")))
    urls: set[str] = set()

    def defuse(piece: re.Match[str]) -> str:
        if not (link := piece["wikilink"]):
            return _defuse(piece)
        if not (url := url_of_link(link)):
            return f"[[{_PIECE.sub(_defuse, link)}]]"
        urls.add(_parser().normalizeLink(url))
        return f"[{code_span(link.rpartition('|')[2].strip() or link)}]({url})"

    prose = {index for index, _ in lines_outside_code(markdown)}
    parts = []
    for is_prose, lines in groupby(enumerate(split_lines(markdown)), lambda line: line[0] in prose):
        part = "\n".join(line for _, line in lines)
        parts.append(_PIECE.sub(defuse, part) if is_prose else part)
    defused = "\n".join(parts)
    return defused if _is_inert(defused, urls) else code_block(markdown)


def as_title(text: str) -> str:
    """Titles have no escapes, so an invisible word joiner breaks each mention and reference."""
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    return re.sub(r"(?a)((?<![A-Za-z0-9])@(?=\w)|(?:#|\b[Gg][Hh]-|/(?:issues|pull)/)(?=\d))", "\\1\u2060", line)


def _defuse(piece: re.Match[str]) -> str:
    if piece["markup"]:
        return _ESCAPES[piece[0]]
    if piece["active"] or (piece["address"] and (_ACTIVE.search(piece[0]) or "]" in piece[0])):
        return code_span(piece[0])
    return piece[0]


def _is_inert(markdown: str, urls: Collection[str]) -> bool:
    definitions: dict[str, object] = {}
    tokens = _parser().parse(f"{markdown}\n\n{_END}", definitions)
    if definitions or len(tokens) < 3 or (tokens[-2].content, tokens[-2].level) != (_END, 1):
        return False
    if any(_TABLE_RULE.fullmatch(line) for line in markdown.split("\n")):
        # A table cuts code spans at its cells, and parsers differ on what is a table, so each possible cell is tried.
        cells = [
            cell for _, line in lines_outside_code(markdown) for cell in re.split(r"(?<!\\)\|", line) if "`" in cell
        ]
        tokens += [token for cell in cells for token in _parser().parseInline(cell)]
    return all(_is_inert_token(token, urls) for token in tokens)


def _is_inert_token(token: "Token", urls: Collection[str]) -> bool:
    if token.type in ("html_block", "html_inline", "image"):
        return False
    if token.type == "link_open":
        return token.attrs["href"] in urls and "title" not in token.attrs
    if token.type == "fence":
        return len(token.info.split()) <= 1 and not _RENDERED_FENCES.fullmatch(token.info.strip())
    # GitHub's parser loses track of code spans after a stray backtick, and sees none that opens with a long run.
    if token.type == "text":
        return "`" not in token.content and not _ACTIVE.search(token.content)
    if token.type == "code_inline":
        return len(token.markup) < 32
    children = token.children or []
    return not _has_code_in_a_link(children) and all(_is_inert_token(child, urls) for child in children)


def _has_code_in_a_link(tokens: "list[Token]") -> bool:
    """GitHub's bare links run up to the next space, and would swallow the backtick that opens the code."""
    line = "".join(
        "`" if token.type == "code_inline" else " " if token.type.endswith("break") else token.content
        for token in tokens
    )
    return any(re.search(_ADDRESS, word.rpartition("`")[0]) for word in line.split(" "))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")
