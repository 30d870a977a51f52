"""Editing the text of instruction files. Whatever need not change stays as it is, line ends and a BOM included."""

import re
from collections.abc import Mapping, Sequence

from memory_backlog.errors import FileError
from memory_backlog.files import without_bom
from memory_backlog.instruction_files import AGENTS_MD
from memory_backlog.proof.block import CLOSING, OPENING, Block, read_block

ADD_COMMAND = "memory-backlog add"

_HEADING = "## Rules from past corrections"
_ADD_LINE = (
    "- When the user corrects how you work and you keep no feedback memories, record the correction: "
    f'`{ADD_COMMAND} "the rule" --why "what went wrong"`.'
)
_IMPORT = rf"(?<!\S)@(?:\./)?{re.escape(AGENTS_MD)}(?!\S)"
_LINE = r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++"
_UNCLOSED = "what is added at its end would be inside a code fence or a comment (close that)"


def with_rules(text: str, rule_lines: Mapping[str, str], reword: bool) -> str:
    """`AGENTS.md` with the line of each slug in its block. A line that is there already stays, unless `reword`."""
    lines, block = _lines_and_block(text)
    for slug, index in block.rules.items():
        if reword and slug in rule_lines:
            lines[index] = rule_lines[slug] + _newline(lines[index])
    return _ending_with(lines, block, [line for slug, line in rule_lines.items() if slug not in block.rules])


def with_add_line(text: str) -> str:
    """`AGENTS.md` with the sentence that tells agents to record corrections with `add`, however it was reworded."""
    lines, block = _lines_and_block(text)
    is_there = any(ADD_COMMAND in line for line in lines[block.start : block.end])
    return text if is_there else _ending_with(lines, block, [_ADD_LINE])


def without_add_line(text: str) -> str:
    return re.sub(rf"(?m)^{re.escape(_ADD_LINE)}\r?\n", "", text)


def with_import(text: str) -> str:
    """`CLAUDE.md` or `GEMINI.md` with `@AGENTS.md`, which makes its agent load that file too."""
    if _has_import(text):
        return text
    if not _has_import(text := _appended(text, [f"@{AGENTS_MD}"])):
        raise FileError(_UNCLOSED)
    return text


def _has_import(text: str) -> bool:
    """Agents follow no import in code or in a comment."""
    from markdown_it import MarkdownIt

    blocks = MarkdownIt("commonmark").parse(without_bom(text))
    prose = (token.content for block in blocks for token in block.children or () if token.type == "text")
    return any(re.search(_IMPORT, words) for words in prose)


def _lines_and_block(text: str) -> tuple[list[str], Block]:
    """Each line with its line end. A file with no block gets an empty one at its end."""
    if not (block := read_block(text)):
        block = read_block(text := _appended(text, [OPENING, _HEADING, "", CLOSING]))
    if not block:
        raise FileError(_UNCLOSED)
    return re.findall(_LINE, text), block


def _ending_with(lines: Sequence[str], block: Block, new: Sequence[str]) -> str:
    head, tail = "".join(lines[: block.end]), "".join(lines[block.end :])
    newline = _newline(lines[block.start])
    return head + "".join(line + newline for line in new) + tail


def _appended(text: str, new: Sequence[str]) -> str:
    """The text, a blank line, and the new lines."""
    newline = _newline(text)
    while without_bom(text) and not text.endswith(newline * 2):
        text += newline
    return text + "".join(line + newline for line in new)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
