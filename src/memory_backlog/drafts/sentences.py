"""Reads Markdown as sentences, each with the headings and lead-ins that it stands under."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from memory_backlog.drafts.source import line_of
from memory_backlog.markdown import visit_blocks

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

GAP = "\0"
"""Stands for a space inside a code span, so that no pattern splits a command. Markdown itself never holds it."""

# These limits keep the work linear in the size of a file.
_LONGEST_PARAGRAPH = 3000
_MOST_SENTENCES = 50
_LONGEST_LEAD = 300
_LONGEST_SCRIPT = 8
_REACH_OF_AN_EXCEPTION = 4

_END = (
    r"(?:(?<=[!?])|(?<=[.!?][\"”])|(?<=\.)(?<!e\.g\.)(?<!i\.e\.)(?<!etc\.)(?<! \.))[ \n]+|(?<=。)"
    r"|\n(?=(?:Never|NEVER|Do not|Do NOT|DO NOT|Don't|Always|ALWAYS|Run|Use) )"  # one rule a line, with no bullets
)
_BUT = r"(?i)\W*(?:the (?:only |one )?)?(?:exceptions?|except|unless)\b|.* (?:may|can) (?:be )?skip"


class Sentence(NamedTuple):
    text: str
    """On one line, with no marks but the backticks of code spans, which hold a `GAP` for each space."""
    before: str
    after: str
    """What its paragraph says before it, and after it."""
    leads: tuple[str, ...]
    """The headings above it, and then for each list that it is in, the sentence that introduces that."""
    is_listed: bool
    """Whether it opens an item of a list."""
    paragraph: str
    """As it is written in the file."""
    paragraph_line: int

    @property
    def line(self) -> int:
        starts = (self.text, self.text.partition(":")[0])  # The whole is not there if a block of code continues it.
        return self.paragraph_line + next(filter(None, (line_of(one, self.paragraph) for one in starts)), 1) - 1


def read_sentences(text: str, first_line: int = 1) -> list[Sentence]:
    """A short block of code counts as the end of the sentence before it, as in "Before you commit, run: `a`, `b`"."""
    reader = _Reader(first_line)
    visit_blocks(text, reader.visit, tables=True)
    return reader.sentences


def sentences_of(paragraph: str, line: int, leads: tuple[str, ...] = (), is_listed: bool = False) -> Iterator[Sentence]:
    if len(paragraph) > _LONGEST_PARAGRAPH:
        return
    plain = _unmarked(paragraph).replace("\u2019", "'").replace("\xa0", " ")
    texts = [" ".join(one.split()) for one in re.split(_END, plain) if one.strip()]
    for index, text in enumerate(texts if len(texts) <= _MOST_SENTENCES else ()):
        before, after = " ".join(texts[:index]), " ".join(texts[index + 1 :])
        yield Sentence(text, before, after, leads, is_listed and not index, paragraph, line)


def sentence_holding(words: str, line: int, sentences: list[Sentence]) -> Sentence | None:
    """The sentence in which the words start, on that line."""
    near = [one for one in sentences if 0 <= line - one.paragraph_line <= one.paragraph.count("\n")]
    return next((one for one in reversed(near) if one.line <= line and line_of(words, f"{one.text} {one.after}")), None)


def as_written(text: str) -> str:
    return text.replace(GAP, " ")


class _Reader:
    def __init__(self, first_line: int) -> None:
        self.sentences: list[Sentence] = []
        self._first_line = first_line
        self._headings: dict[str, str] = {}  # by their tags, h1 to h6
        self._section_start = 0  # how many sentences came before the last heading
        self._lead_ins: list[str] = []  # one for each list that is open
        self._last: Sentence | None = None  # the end of the paragraph or heading, if one came just before
        self._opened = ("", "", "")  # the types of the last two tokens, and the tag of the last

    def visit(self, token: "Token") -> None:
        if token.type == "inline" and token.map:
            self._read(token.content, self._first_line + token.map[0])
        elif token.type in ("bullet_list_open", "ordered_list_open"):
            self._lead_ins.append(self._lead_in())
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            self._lead_ins.pop()
        elif token.type == "fence" and self._last:
            self._continue_with(self._last, token.content)
        if token.type in ("fence", "hr", "list_item_open", "list_item_close"):
            self._last = None
        self._opened = (self._opened[1], token.type, token.tag)

    def _read(self, paragraph: str, line: int) -> None:
        outer, block, tag = self._opened
        if block == "heading_open":
            self._headings = {above: text for above, text in self._headings.items() if above < tag}
        leads = (*self._headings.values(), *filter(None, self._lead_ins))
        found = list(sentences_of(paragraph, line, leads, outer == "list_item_open"))
        if block == "heading_open":
            self._headings[tag] = " ".join(one.text for one in found)[:_LONGEST_LEAD]
            self._section_start = len(self.sentences)
        elif block == "paragraph_open":  # and not a table's cell, whose meaning is in its row and column
            if found and re.match(_BUT, found[0].text):
                self._qualify_earlier(found[0])
            self.sentences += found
        self._last = found[-1] if found else None

    def _qualify_earlier(self, exception: Sentence) -> None:
        """An exception that has a paragraph of its own may be meant for any of the section's last few sentences."""
        start = max(self._section_start, len(self.sentences) - _REACH_OF_AN_EXCEPTION)
        self.sentences[start:] = [one._replace(after=exception.text) for one in self.sentences[start:]]

    def _lead_in(self) -> str:
        """An item leads the list inside it. A paragraph does if it ends in no full stop, or states a case."""
        last = self._last
        if not last or not self.sentences or last is not self.sentences[-1]:
            return ""
        if re.match("(?:If|When) ", last.before or last.text):
            return (last.before or last.text)[:_LONGEST_LEAD]
        if not last.text.endswith("."):
            self.sentences[-1] = last._replace(text=last.text.rstrip(":") + ":")
        return last.text[:_LONGEST_LEAD] if self._lead_ins or not last.text.endswith(".") else ""

    def _continue_with(self, sentence: Sentence, script: str) -> None:
        lines = [line.strip().removeprefix("$ ").partition("#") for line in script.splitlines()]
        spans = [_span(command) for command, _, _ in lines if command]
        if "`" in sentence.text + script or not 0 < len(spans) <= _LONGEST_SCRIPT or len(script) > _LONGEST_PARAGRAPH:
            return
        comments = [comment for _, _, comment in lines if comment]  # They may hold a condition, as a heading may.
        text = f"{sentence.text.rstrip('.:')}: {', '.join(spans)}"
        self.sentences.append(sentence._replace(text=text, leads=(*comments, *sentence.leads)))


def _unmarked(paragraph: str) -> str:
    """Without emphasis, the addresses of links, and comments."""
    if not re.search(r"[`*\[<&\\\0]|\b_", paragraph):
        return paragraph
    parts = []
    for token in _inline_parser().parseInline(paragraph)[0].children or ():
        if token.type == "code_inline":
            parts.append(_span(token.content))
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif not token.content.startswith("<!--"):
            parts.append(token.content.replace("`", "'"))
    return "".join(parts)


def _span(code: str) -> str:
    return "`" + GAP.join(code.replace("`", "'").split()) + "`"


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")
