"""Asking the Markdown parser what a text holds, in linear time and little memory, and showing any text as code."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

_LOOK_AHEAD_BUDGET = 250_000


def lines_outside_code(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line that is in no code block, with its index. Slow: look for a cheap sign first."""
    lines = split_lines(text)
    is_code = bytearray(len(lines))

    def mark(token: "Token") -> None:
        if token.type in ("fence", "code_block") and token.map:
            start, end = token.map
            is_code[start:end] = b"\1" * (end - start)

    visit_blocks(text, mark)
    return ((index, line) for index, line in enumerate(lines) if not is_code[index])


def has_line_outside_code(text: str, pattern: str) -> bool:
    """Whether a line in no code block is this piece of HTML. The parser reads only what it must, and mostly nothing."""
    text = "\n" + re.sub("\r\n?", "\n", text)
    line = re.compile(rf"\n[^\S\n]*+(?:{pattern})[^\S\n]*+(?![^\n])", re.IGNORECASE)
    if not (ends := [found.end() for found in line.finditer(text)]):
        return False
    doubtful = text[_first_doubtful_block(text, ends[-1]) : ends[-1]]
    return bool(doubtful) and any(line.fullmatch(f"\n{one}") for _, one in lines_outside_code(doubtful))


def _first_doubtful_block(text: str, end: int) -> int:
    """Passes over blocks with no fence or HTML, and code fenced at the margin: neither bears on what follows."""
    start = 0
    while sign := re.compile(r"\n(?:[-+*>\d.)]|[^\S\n])*+(?:```|~~~|<)").search(text, start, end):
        if not (fence := re.compile(r"\n(?:(`{3,}+)(?!.*`)|(~{3,}+))").match(text, sign.start())):
            # After a blank line, a line at the margin is in no list or quote.
            earlier = re.compile(r"(?s).*\n\n(?=\S)").match(text, start, sign.start() + 2)
            return earlier.end() if earlier else start
        closing = re.compile(rf"\n {{0,3}}{fence[1] or fence[2]}++[ \t]*+(?=\n)").search(text, fence.end(), end)
        start = closing.end() if closing else end
    return end


def visit_blocks(text: str, visit: Callable[["Token"], None], tables: bool = False) -> dict[str, Any]:
    """Shows `visit` each block token in turn, and returns the parser's `env`, which has the link definitions."""
    parser, tokens, env = _block_parser(tables), _Relay(visit), dict[str, Any]()
    parser.block.parse(re.sub("\r\n?", "\n", text), parser, env, tokens)
    tokens.flush()
    return env


def split_lines(text: str) -> list[str]:
    """Splits where Markdown does; `str.splitlines` also splits at form feeds and the like."""
    return re.split(r"\r\n|\r|\n", text)


def code_span(text: str) -> str:
    text = " ".join(text.split())
    ticks = _longer_run(text, 1)
    pad = " " if "`" in text else ""
    return f"{ticks}{pad}{text}{pad}{ticks}"


def code_block(text: str) -> str:
    ticks = _longer_run(text, 3)
    return f"{ticks}text\n{text}\n{ticks}"


def _longer_run(text: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])


class _Relay(list["Token"]):
    """A list of tokens that keeps only the last, since those of one megabyte can fill five hundred.

    The parser fills a token in after it has appended it, so each is passed on when the next one arrives.
    """

    def __init__(self, visit: Callable[["Token"], None]) -> None:
        self._visit = visit

    def append(self, token: "Token") -> None:
        self.flush()
        super().append(token)

    def flush(self) -> None:
        if self:
            self._visit(self.pop())


@cache
def _block_parser(tables: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table"] if tables else [])
    parser.block.ruler.at("blockquote", _bounded_quote, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    return parser


def _bounded_quote(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """The parser's rule for `>` quotes, with a limit on how far it looks ahead.

    A line with no `>` may continue a quoted paragraph, so for each quote the rule scans on to the next blank line,
    which can take quadratic time. The longer the text, the fewer such lines one quote may pass. In a text of up to
    500 lines that is all of them.
    """
    from markdown_it.rules_block import blockquote

    is_quote = blockquote(state, start, end, True)
    if silent or not is_quote:
        return is_quote
    limit, unmarked = start, _LOOK_AHEAD_BUDGET // len(state.bMarks) + 1
    while limit < end and unmarked and not state.isEmpty(limit):
        unmarked -= not state.src.startswith(">", state.bMarks[limit] + state.tShift[limit])
        limit += 1
    return blockquote(state, start, min(limit + bool(unmarked), end), False)
