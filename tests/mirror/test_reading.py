import re
from contextlib import suppress
from datetime import date

import pytest
import yaml
from hypothesis import assume, given
from hypothesis import strategies as st

from memory_backlog.errors import FileError
from memory_backlog.mirror.entry import Priority, Values
from memory_backlog.mirror.header import read_header
from memory_backlog.mirror.reading import read_any_layout, read_entry
from memory_backlog.mirror.standard_layout import read_standard_layout
from tests.support.repository import mirror
from tests.support.steps import within_steps
from tests.support.values import FRONTMATTER_NOISE, TEXT, made_of


def read(text=None, **values):
    return read_entry("mirrors/squash.md", mirror(**values) if text is None else text)._replace(frontmatter="")


def test_a_clean_mirror():
    entry = read(status="promoted", issue=4, promoted_in="'#57'", kind="Lint")
    assert entry.slug == "squash"
    assert entry.name == "Squash fixups"
    assert entry.created == date(2020, 2, 2)
    assert entry.kind == "lint"
    assert entry.values == Values("promoted", 4, "#57")
    assert entry.body == "Fold fixup commits in before asking for review."


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines first": lambda text: "\n \n" + text,
    "spaces after the fences": lambda text: text.replace("---\n", "--- \t\n"),
    "spaces at line ends": lambda text: text.replace("pending\n", "pending  \n").replace("null\n", "null \n"),
    "comments": lambda text: text.replace("status: pending", "#triage\nstatus: pending #new\n  # more"),
    "a value on the next line": lambda text: text.replace("status: pending", "status: # now\n  pending"),
    "no space after a colon": lambda text: text.replace("status: ", "status:"),
    "quoted and capital keys": lambda text: text.replace("name:", '"name" :').replace("created", "Created"),
    "an indented block": lambda text: text.replace("\n", "\n  ", 8),
    "dots for the closing fence": lambda text: text.replace("\n---\n", "\n...\n"),
    "nested look-alikes": lambda text: text.replace("source:", "review:\n  status: done\ntags:\n- issue: 9\nsource:"),
    "a key inside quotes": lambda text: text.replace("source:", 'note: "a\nstatus: promoted\n"\nsource:'),
    "a key inside a block": lambda text: text.replace("source:", "note: |\n  status: promoted\n\nsource:"),
    "a time for the date": lambda text: text.replace("'2020-02-02'", "2020-02-03T01:00:00+09:00"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    assert read(SAVED_AS[way](mirror())) == read()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Undo PR #12 first", "Undo PR #12 first"),
        ("Prefer C# here # says the lead", "Prefer C# here"),
        ("Rule: lint first", "Rule: lint first"),
        ('"Green" is not done', '"Green" is not done'),
        ("'tis the rule", "'tis the rule"),
        ("[WIP] *never* &str", "[WIP] *never* &str"),
        ('"C:\\Users\\x"', "C:\\Users\\x"),
        ('"\\ud83d\\ude80 \\"go\\""', '\U0001f680 "go"'),
        ("one\n  #2 two\n\n  three", "one #2 two\nthree"),
        (">-\n  folded\n  text", "folded text"),
        ("no", "no"),
        ("0123456", "0123456"),
    ],
)
def test_a_value_is_the_text_that_was_meant(written, meant):
    assert read(name=written).name == meant


@pytest.mark.parametrize(
    ("written", "status"),
    [("Pending", "pending"), ("", "pending"), ("issue_open", "issue-open"), ("Won\u2019t Fix", "wontfix")],
)
def test_statuses_as_typed(written, status):
    assert read(status=written).values.status == status


@pytest.mark.parametrize(
    ("written", "issue", "home"),
    [
        ("#42", 42, None),
        ("'#42' # moved", 42, None),
        ("042", 42, None),
        ("Local-7", "local-7", None),
        ("https://github.com/acme/widgets/issues/42#issuecomment-1", 42, "acme/widgets"),
        ("acme/other#3", 3, "acme/other"),
        ("None", None, None),
        ("~ #later", None, None),
    ],
)
def test_issues_as_typed(written, issue, home):
    entry = read(issue=written)
    assert entry.values.issue == issue
    assert entry.issue_repo == home


def test_missing_keys_have_defaults():
    entry = read("---\ncreated: 2026-02-30\n---")
    assert entry.name == "squash"
    assert entry.values == Values()
    assert entry.created is None
    assert entry.body == ""


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (mirror(status="maybe"), 5, 'unknown status "maybe"'),
        (mirror(status="x" * 40), 5, "unknown status ("),
        (mirror(issue="JIRA-12"), 6, "unknown issue"),
        (mirror().replace("issue: null", "Status: wontfix"), 6, "status is repeated"),
        (mirror().replace("status:", "<<<<<<< HEAD\nstatus:"), 5, "merge conflict"),
        (mirror().replace("\n", "\r"), 1, "lone CR"),
        ("Prose.\n", 1, "no frontmatter"),
        ("---\nname: x\n", 1, "never closed"),
        ("---\n- a list\n---\n", 2, "key: value"),
        (mirror(note="x" * 70_000), 2, "64 KiB"),
        (mirror(a="&a [x]", b="[*a, *a]"), 11, "aliases"),
        (mirror(a="[" * 20_000), 10, "nested more than 20"),
        (mirror(a="".join(f"\n{' ' * depth}k:" for depth in range(1, 25))), 10, "nested more than 20"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_mirror_gives_its_line_and_cause(text, line, cause):
    with pytest.raises(FileError) as raised:
        read(text)
    assert raised.value.line == line
    assert cause in raised.value.cause


@pytest.mark.parametrize(
    ("body", "is_parked"),
    [
        ("Later.\n<!-- memory-backlog: off -->\n", True),
        ("Write `<!-- memory-backlog: off -->` to park.\n", False),
        ("~~~\n<!-- memory-backlog: off -->\n~~~\n", False),
        ("Like so:\n\n    <!-- memory-backlog: off -->\n", False),
    ],
)
def test_only_a_line_outside_code_parks_an_entry(body, is_parked):
    assert read(body=body).is_parked is is_parked


@pytest.mark.parametrize(
    ("written", "priority"),
    [("High", Priority.HIGH), ("'LOW'", Priority.LOW), ("high #now", Priority.HIGH), ("P1", Priority.NORMAL)],
)
def test_a_priority_is_read_in_any_letter_case(written, priority):
    assert read(priority=written).priority is priority


@given(TEXT, st.sampled_from([None, "'", '"', "|", ">"]), st.sampled_from([20, 80]), st.booleans())
def test_what_a_yaml_library_writes_is_read_back(value, style, width, unicode):
    assume(not (unicode and set(value) & set("\x85\u2028\u2029")))  # line breaks in YAML 1.1, and text since
    # People type other spaces than YAML's after a colon and before a comment, so there we read any space as one.
    assume(not (unicode and style is None and re.search(r"\A[^\S ]|[^\S ]#|#[^\S ]", value)))
    dumped = yaml.safe_dump({"a": value, "z": "end"}, default_style=style, width=width, allow_unicode=unicode)
    header = read_header(f"---\n{dumped}---\n")
    assert header.get("a") == (value.strip() or None)
    assert header.get("z") == "end"


ALMOST_LAYOUT = st.builds(
    str.format,
    st.sampled_from(["a{}", "'{}'", "null{}", "NULL{}"]),
    made_of("a", "7", " ", "\t", "\n  ", "\n", "#", " #", "'", "''", ":", "---", "\r", "\u3000", "\x0c", max_size=5),
)


@given(
    st.dictionaries(
        st.sampled_from(["source", "name", "description", *Values._fields, "created", "relapsed"]),
        ALMOST_LAYOUT,
        max_size=2,
    )
)
def test_the_short_cut_reads_what_the_general_way_reads(values):
    assert read_standard_layout(mirror())
    if read_standard_layout(text := mirror(**values)):
        assert read_entry("a.md", text) == read_any_layout("a.md", text)


@given(FRONTMATTER_NOISE)
def test_any_frontmatter_gives_a_usable_entry_or_a_clear_error(noise):
    with suppress(FileError):
        assert read(f"---\n{noise}\n---\n").whole_text.encode()


@pytest.mark.parametrize("mention", ["Write `§`.", "```html\n§\n```", "Like so:\n\n    §"])
def test_a_large_mirror_that_mentions_the_parking_comment_in_code_is_not_parsed_whole(mention):
    mention = mention.replace("§", "<!-- memory-backlog: off -->")
    read(body=f"Text.\n\n{mention}")  # loads the parser
    body = "- An item\n" * 40_000 + f"\n{mention}\n" + "> More\n" * 40_000
    with within_steps(5_000):
        assert not read(body=body).is_parked
