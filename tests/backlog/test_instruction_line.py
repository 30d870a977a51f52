import re

import pytest
from hypothesis import example, given
from markdown_it import MarkdownIt

from memory_backlog.backlog.instruction_text import with_rules
from memory_backlog.backlog.instructions import rule_line
from memory_backlog.check.hidden import hidden_text
from memory_backlog.proof.block import read_block
from memory_backlog.redaction import Rules
from tests.support.values import entry, made_of

LINK = " ([why](mirrors/a.md))"
MARKUP = made_of(
    *("a", "1.", " ", "\n", "\r", "`", "``", "\\", "@", "@x", "*", "_", "~~~", "- ", "> ", "#", "!", "&", "#8203;"),
    *("<", "b>", "!--", "-->", "<!-- /memory-backlog:rules -->", "[", "]", "(", ")", "](b.md)", ":", ' "t"', "\u200b"),
    max_size=20,
)


def line(text=None, **parts):
    return rule_line(entry(**parts), text, Rules())


def test_the_line_is_the_text_or_else_the_description_or_else_the_name():
    assert line("Be brief", description="Keep it short") == f"- Be brief{LINK}"
    assert line(description="Keep it\n  short") == f"- Keep it short{LINK}"
    assert line() == f"- Squash fixups{LINK}"


@pytest.mark.parametrize(
    "text", ["Use `pnpm add <name>`, **never** npm", r"If a < b, see C:\Tools", "先にテストを書く"]
)
def test_harmless_markdown_stays_as_it_is(text):
    assert line(text) == f"- {text}{LINK}"


def test_an_invisible_character_hides_nothing_from_redaction():
    assert line("Ask sam\u200b@corp.io") == f"- Ask [redacted email]{LINK}"


@pytest.mark.parametrize("slug", ["with space", "100%", "a(b)", "테스트", "a#b"])
def test_the_link_leads_back_to_any_slug(slug):
    assert list(read_block(with_rules("", {slug: line(slug=slug)}, reword=False)).rules) == [slug]


@given(MARKUP)
@example(r"\a@")
def test_whatever_the_text_it_is_one_rule_that_imports_and_hides_nothing(text):
    written = line(text)
    tokens = MarkdownIt("commonmark").disable("text_join").parse(written)
    inline = [child for token in tokens for child in token.children or ()]
    assert [token.attrs for token in inline if token.type in ("link_open", "image")] == [{"href": "mirrors/a.md"}]
    assert not any(token.content.startswith("@") for token in inline if token.type == "text")
    assert not re.search(r"\s@|<!--", written)
    assert list(hidden_text(written)) == []
    assert list(read_block(with_rules("", {"a": written}, reword=False)).rules) == ["a"]
