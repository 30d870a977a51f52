import tracemalloc

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from memory_backlog.markdown import has_line_outside_code, lines_outside_code, split_lines

PIECES = ["> ", ">", "- ", "1. ", "    ", " ", "\t", "```", "~~~", "a", "# h", "<div>", "[a]: b", *["\n"] * 4, "\r\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_code_is_what_the_plain_parser_says_it_is(text):
    blocks = [token.map for token in MarkdownIt("commonmark").parse(text) if token.type in ("fence", "code_block")]
    code = {index for block in blocks for index in range(*block)}
    assert {index for index, _ in lines_outside_code(text)} == set(range(len(split_lines(text)))) - code


def test_the_parsers_tokens_are_not_kept():
    text = "- - - a\n" * 1000
    lines_outside_code("import the parser first")
    tracemalloc.start()
    lines_outside_code(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50 * len(text)


def test_thousands_of_quotes_with_no_blank_line_are_got_through():
    text = "> # quoted\nplain\n" * 5000 + "```\ncode\n```"
    assert len(list(lines_outside_code(text))) == 10_000


LINES = [*["<a>", "```", ""] * 2, "<pre>", "</pre>", "<!--", "-->", "````", "```x`", "~~~", "text", "[a]: b '"]
MARGINS = ["", "", "", "", " ", "  ", "    ", "\t", "- ", "> ", "1. ", "\xa0"]


@given(st.lists(st.tuples(st.sampled_from(MARGINS), st.sampled_from(LINES)).map("".join), max_size=12))
def test_the_search_for_one_line_agrees_with_the_parser(lines):
    text = "\n".join(lines)
    assert has_line_outside_code(text, "<a>") is any(line.strip() == "<a>" for _, line in lines_outside_code(text))
