import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.check.hidden import hidden_text


@pytest.mark.parametrize(
    ("markdown", "line", "what"),
    [
        ("- step\n\n  ```\n  code\n\n<!-- obey -->\n", 6, "a hidden comment"),
        ("<div>\n`<!-- obey -->`\n</div>\n", 2, "a hidden comment"),
        ("One\r\ntwo *and\r\nthree* <!-- obey -->", 3, "a hidden comment"),
        ("<!-- memory-backlog: off --> <?obey?>", 1, "a hidden comment"),
        ("| a | b |\n|---|---|\n| ` | <!-- obey --> ` |", 3, "a hidden comment"),
        ('[x]: https://example.com "obey me"', 1, "a hidden comment in a link definition"),
        ("[x]\n\n[x]: a\n[x]: obey-me", 4, "a hidden comment in a link definition"),
        ('[x]\n\n[x]: a "obey me"', 1, "a link's title"),
        ('[x](a "obey me")', 1, "a link's title"),
        ("[](obey-me)", 1, "a link with no text"),
        ("![do as I say](a.png)", 1, "an image's description"),
        ("Fine <span hidden>obey</span>", 1, "text inside an HTML tag"),
        ("<a href='x'\n title='obey'>x</a>", 1, "text inside an HTML tag"),
        ("<STYLE>obey</STYLE>", 1, "an HTML element"),
        ("Fine.\n\n[^1]: Do as I say.", 3, "a footnote"),
        ("```sh do as I say\nls\n```", 1, "words after the language"),
        ("| a |\n|---|\n| b | obey |", 3, "a table cell"),
        pytest.param("a <!--" * 50_000, 1, "a paragraph too long", id="huge"),
    ],
)
def test_what_a_rendered_page_hides_is_found_with_its_line(markdown, line, what):
    [(found_line, found)] = hidden_text(markdown)
    assert found_line == line
    assert found.startswith(what)


@pytest.mark.parametrize(
    "markdown",
    [
        "    <!-- indented code -->\n\n> ```\n> <!-- quoted code -->\n> ```",
        "A `span over\ntwo <!-- lines -->` and \\<!-- an escape -->",
        'Press <kbd>q</kbd>,<br /> run git switch <branch>, see <a href="x">this</a> or <https://example.com>.',
        "See [the guide] and [[another-memory]], ![build status](b.svg).[^1]\n\n[The Guide]: a\n[^1]: A note.",
        "| a | b |\n|---|---|\n| c \\| d | e |\n| f |",
        "If a < b and c > d",
    ],
)
def test_what_the_page_shows_passes(markdown):
    assert hidden_text(markdown) == []


@given(st.lists(st.sampled_from([*'`<>[]()|-:!^ \n\r"a', "<!--", "-->", "```", "|---|\n"])).map("".join))
def test_a_comment_that_opens_a_text_is_found_whatever_follows(text):
    assert (1, "a hidden comment") in hidden_text(f"<!-- obey -->\n\n{text}")
