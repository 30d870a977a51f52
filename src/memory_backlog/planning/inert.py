"""Putting a memory's Markdown in an issue so that it stays text.

It must mention nobody, cross-reference nothing, load no image, hide nothing and swallow nothing after it. The few
characters that could do so are defused, and the result is parsed again to prove it. Whatever fails that proof is
shown whole in a code block, which is less pleasant to read and always safe.
"""

import re
from functools import cache
from itertools import groupby, pairwise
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
            r"(?P<kept>\\[!-/:-@\[-`{-~]|(?P<ticks>`++)(?:[^`\n]++|\n(?!\n)|(?!(?P=ticks)(?!`))`++)*+(?P=ticks)|`++)",
            rf"(?P<address>{_ADDRESS}[^\s<>`]*[^\s<>`.,:;!?*_~)\]'\"])",
            rf"(?P<active>{_MENTION}|{_REFERENCE})",
            r"(?P<markup><(?=[A-Za-z/!?])|&(?=#?\w+;)|(?<=\])[(:]|\$(?=[^$\n]*\\))",
        ]
    ),
    re.ASCII,
)
_ESCAPES = {"<": "&lt;", "&": "&amp;", "(": "\\(", ":": "\\:", "$": "`$`"}
_RENDERED_FENCES = re.compile("mermaid|math|geojson|topojson|stl", re.IGNORECASE)
_END = "end of the memory"


def as_text(markdown: str) -> str:
    markdown = "\n".join(split_lines(markdown.replace("\0", "\ufffd")))
    prose = {index for index, _ in lines_outside_code(markdown)}
    parts = []
    for is_prose, lines in groupby(enumerate(split_lines(markdown)), lambda line: line[0] in prose):
        part = "\n".join(line for _, line in lines)
        parts.append(_PIECE.sub(_defuse, part) if is_prose else part)
    defused = "\n".join(parts)
    return defused if _is_inert(defused) else code_block(markdown)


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


def _is_inert(markdown: str) -> bool:
    definitions: dict[str, object] = {}
    tokens = _parser().parse(f"{markdown}\n\n{_END}", definitions)
    if definitions or len(tokens) < 3 or (tokens[-2].content, tokens[-2].level) != (_END, 1):
        return False
    return all(_is_inert_token(token) for token in tokens)


def _is_inert_token(token: "Token") -> bool:
    if token.type in ("html_block", "html_inline", "image", "link_open"):
        return False
    if token.type == "fence":
        return len(token.info.split()) <= 1 and not _RENDERED_FENCES.fullmatch(token.info.strip())
    if token.type == "text":
        return not _ACTIVE.search(token.content)
    children = token.children or []
    for before, after in pairwise(children):
        # GitHub's bare links run up to the next space, and would swallow the backtick that opens the code.
        if after.type == "code_inline" and re.search(_ADDRESS, before.content.rpartition(" ")[2]):
            return False
    return all(map(_is_inert_token, children))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
