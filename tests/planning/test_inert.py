"""Checked against cmark-gfm, the renderer that GitHub uses."""

import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import example, given

from memory_backlog.planning.inert import as_text, as_title
from tests.support.values import made_of

ACTIVE = re.compile(r"(?<![A-Za-z0-9])@[A-Za-z0-9]|#[0-9]|\bGH-[0-9]|/(issues|pull)/[0-9]")


class Page(HTMLParser):
    """What a rendered body shows, and what in it would notify, link back, load or hide."""

    def __init__(self, markdown):
        super().__init__()
        self.depth, self.prose, self.dangers = 0, [], []
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE))

    def handle_starttag(self, tag, attributes):
        self.depth += tag == "code"
        address = dict(attributes).get("href") or ""
        if tag in ("img", "details") or (ACTIVE.search(address) and not address.startswith("mailto:")):
            self.dangers.append(tag)

    def handle_endtag(self, tag):
        self.depth -= tag == "code"

    def handle_comment(self, data):
        self.dangers.append(data)

    def handle_data(self, data):
        if not self.depth:
            self.prose.append(data)
            self.dangers += ACTIVE.findall(data)


@pytest.mark.parametrize(
    "text",
    [
        "**Why:** it broke `make @all #1` for me@example.com, at a cost of $5 < $6.",
        "- one\n- two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\nSee https://example.com/docs and [[other_note]].",
        "```html\n<!-- @someone #1 --> ![x](y)\n```",
    ],
)
def test_ordinary_markdown_is_unchanged(text):
    assert as_text(text) == text


@pytest.mark.parametrize(
    ("text", "defused"),
    [
        ("Ask @sam or @acme/core.", "Ask `@sam` or `@acme/core`."),
        ("See #1, GH-2 and acme/x#3.", "See `#1`, `GH-2` and `acme/x#3`."),
        ("In https://github.com/a/b/pull/4.", "In `https://github.com/a/b/pull/4`."),
        ("![x](y.png) <!-- hush --> &#64;sam", "![x]\\(y.png) &lt;!-- hush --> &amp;`#64`;sam"),
        ("[//]: # (hush)", "[//]\\: # (hush)"),
    ],
)
def test_what_would_act_is_defused_in_place(text, defused):
    assert as_text(text) == defused


@pytest.mark.parametrize(
    "text",
    [
        "```\nnever closed",
        "\\@sam",
        "```mermaid\n%% hush\n```",
        "http://x.io/`a @sam`",
        "<1@x.io>",
        "` http://x.io/![x](y)",
    ],
)
def test_what_cannot_be_defused_is_shown_as_code(text):
    assert as_text(text).strip("`") == f"text\n{text}\n"


MARKDOWN = made_of(
    *("@sam", "@", "#1", "#", "GH-2", "1", "a", " ", "\n", "\n\n", "\r", "\t", "    ", "`", "``", "```", "~~~", "\\"),
    *(
        "<",
        ">",
        "<!--",
        "-->",
        "<img src=x>",
        "<details>",
        "&#64;",
        "&num;",
        "&",
        "![",
        "[",
        "]",
        "(",
        ")",
        ":",
        "[^1]",
    ),
    *(
        "*",
        "_",
        "~",
        "|",
        "\n|-|-|\n",
        "\n-|-\n",
        "- ",
        "> ",
        "https://x.io/",
        "www.x.io",
        "/issues/3",
        "$",
        "\u3042",
        ".",
    ),
)


@given(MARKDOWN)
@example("``@`@sam`@@sam")
@example(f"a {'`' * 90}@sam{'`' * 90}")
@example(":`\n|-|\n`@sam")
@example("~~~|x\n|-|-|\ny")
@example("www.x.io~~a~~>#1")
@example("https://x.io/\x0c\\<img src=x>")
@example("a|b\n-|-\n`x|@sam`")
def test_no_text_can_act_or_swallow_what_follows(text):
    page = Page(f"Before\n\n{as_text(text)}\n\nAfter")
    assert page.dangers == []
    assert "After" in page.prose


@given(MARKDOWN)
def test_nothing_is_dropped(text):
    kept = iter(as_text(text))
    assert all(letter in kept for letter in text if letter.isalnum())


def test_a_title_is_one_line_that_mentions_nobody():
    assert as_title("Ask @sam\x1b about\n#12, me@example.com") == "Ask @\u2060sam about #\u206012, me@example.com"


MIRROR = "https://github.test/mirror.md"


@pytest.mark.parametrize(
    ("text", "defused"),
    [
        ("See [[a]].", f"See [`a`]({MIRROR})."),
        ("| [[a|the @rule]](x) |", f"| [`the @rule`]({MIRROR})\\(x) |"),
        ("`[[a]]` and ![[a]]", "`[[a]]` and ![[a]]"),
        ("```\n[[a]]\n```", "```\n[[a]]\n```"),
        ("[[@nobody]]", "[[`@nobody`]]"),
    ],
)
def test_a_link_to_a_known_memory_becomes_a_link_in_prose_only(text, defused):
    assert as_text(text, lambda link: MIRROR if link.startswith("a") else None) == defused


@given(made_of("[[a]]", "[[", "]]", *"a![]()|`\\: \n<", "@a", "#1", "https://a.test/", "\n|-|-|\n", MIRROR))
def test_links_to_memories_leave_the_rest_inert(text):
    assert Page(as_text(text, lambda link: MIRROR if "a" in link else None)).dangers == []
