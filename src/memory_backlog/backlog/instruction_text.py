"""Editing the text of instruction files. Whatever need not change stays as it is, line ends and a BOM included."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence

from memory_backlog.errors import FileError
from memory_backlog.files import without_bom
from memory_backlog.proof.block import CLOSING, OPENING, Block, read_block
from memory_backlog.proof.block_readers import IMPORT_LINE, has_import

ADD_COMMAND = "memory-backlog add"

_HEADING = "## Rules from past corrections"
_ADD_LINE = (
    "- When the user corrects how you work and you keep no feedback memories, record the correction: "
    f'`{ADD_COMMAND} "the rule" --why "what went wrong"`.'
)
_LINE = r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++"
_BULLET = r"[ \t]*(?:[-*+]|\d+[.)])[ \t]+"
_ANY_PROSE = r"(?!#+\s|[<>|]|```|~~~|[-*_=]{3})"
_UNCLOSED = "what is added at its end would be inside a code fence or a comment (close that)"


def with_rules(text: str, rule_lines: Mapping[str, str], reword: bool) -> str:
    """`AGENTS.md` with the line of each slug in its block. A line that is there already stays, unless `reword`.

    New lines go in by the order of their slugs. Two branches that each added theirs at the end would always conflict.
    """
    lines, block = _lines_and_block(text)
    newline, known, last = _newline(lines[block.start]), sorted(block.rules), []
    links = set(block.rules.values())
    items = {slug: _item_at(index, lines, block, links) for slug, index in block.rules.items()}
    starts, before = [item.start for item in items.values()], defaultdict[int, str](str)
    for slug, line in sorted(rule_lines.items()):
        if slug not in items and (rank := bisect(known, slug)) < len(starts):
            before[starts[rank]] += _bulleted_like(lines[starts[rank]], line) + newline
        elif slug not in items:
            last.append(line)
        elif reword and list(block.rules.values()).count(block.rules[slug]) > 1:
            raise FileError(f"{slug} shares its line with another rule (reword it by hand)", block.rules[slug] + 1)
        elif reword:
            _replace(lines, items[slug], _bulleted_like(lines[items[slug].start], line) + newline)
    _add_last(lines, block, last)
    return "".join(before[index] + line for index, line in enumerate(lines))


def with_add_line(text: str) -> str:
    """`AGENTS.md` with the sentence that tells agents to record corrections with `add`, however it was reworded."""
    lines, block = _lines_and_block(text)
    if ADD_COMMAND not in " ".join("".join(lines[block.start : block.end]).split()):
        _add_last(lines, block, [_ADD_LINE])
    return "".join(lines)


def without_add_line(text: str) -> str:
    """A formatter may have wrapped the sentence. If it stood alone, one of the blank lines around it goes too."""
    sentence = r"\s+".join(map(re.escape, _ADD_LINE.split()))
    return re.sub(rf"(?m)^(\r?\n){sentence}\r?\n(?=\1)|^{sentence}\r?\n", "", text)


def with_import(text: str) -> str:
    """`CLAUDE.md` or `GEMINI.md` with `@AGENTS.md`, which makes its agent load that file too."""
    if has_import(text):
        return text
    if not has_import(text := _appended(text, [IMPORT_LINE])):
        raise FileError(_UNCLOSED)
    return text


def _lines_and_block(text: str) -> tuple[list[str], Block]:
    """Each line with its line end. A file with no block gets an empty one at its end."""
    if not (block := read_block(text)):
        block = read_block(text := _appended(text, [OPENING, "", _HEADING, "", CLOSING]))
    if not block:
        raise FileError(_UNCLOSED)
    return re.findall(_LINE, text), block


def _item_at(index: int, lines: Sequence[str], block: Block, links: set[int]) -> range:
    """The lines of the rule whose link is at `index`. There are several if it was wrapped."""

    def is_its_text(at: int) -> bool:
        return block.start < at < block.end and bool(lines[at].strip()) and (at == index or at not in links)

    start, end = index, index + 1
    while is_its_text(start) and not re.match(_BULLET, lines[start]):
        start -= 1
    # Markdown needs no indent on the later lines of a list's item.
    goes_on = _ANY_PROSE if is_its_text(start) else r"[ \t]"
    while is_its_text(end) and re.match(goes_on, lines[end]) and not re.match(_BULLET, lines[end]):
        end += 1
    return range(start if is_its_text(start) else index, end)


def _replace(lines: list[str], item: range, text: str) -> None:
    """Every other line keeps its index."""
    lines[item.start : item.stop] = [text] + [""] * (len(item) - 1)


def _bulleted_like(neighbour: str, line: str) -> str:
    bullet = re.match(_BULLET, neighbour)
    return bullet[0] + line.removeprefix("- ") if bullet else line


def _add_last(lines: list[str], block: Block, new: Sequence[str]) -> None:
    """Continues the list that ends the block, or starts one. Formatters want a blank line before the closing marker."""
    newline, at = _newline(lines[block.start]), block.end - 1
    while not lines[at].strip():
        at -= 1
    if re.match(rf"{_BULLET}|[ \t]", lines[at]):
        lines[at] += "".join(_bulleted_like(lines[at].lstrip(), line) + newline for line in new)
    elif new:
        lines[block.end - 1] += newline.join(new) + newline * (1 if at == block.end - 1 else 2)


def _appended(text: str, new: Sequence[str]) -> str:
    """The text, a blank line, and the new lines."""
    newline = _newline(text)
    while without_bom(text) and not text.endswith(newline * 2):
        text += newline
    return text + "".join(line + newline for line in new)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
