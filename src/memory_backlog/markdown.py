"""Telling Markdown's code from its prose, and showing any text as code."""

import re
from collections.abc import Iterator


def lines_outside_code(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line that is in no code block, with its index. Slow: look for a cheap sign first."""
    from markdown_it import MarkdownIt

    code: set[int] = set()
    for token in MarkdownIt("commonmark").disable("inline").parse(text):
        if token.type in ("fence", "code_block") and token.map:
            code.update(range(*token.map))
    return ((index, line) for index, line in enumerate(split_lines(text)) if index not in code)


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
