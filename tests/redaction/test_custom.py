"""The user's own regular expressions always end, and mean what they mean to `re`."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from memory_backlog.errors import Failure
from memory_backlog.redaction import Rules, redact
from memory_backlog.redaction.custom import find_patterns

ENDLESS = "(a|aa)+$"
BAIT = f"password='{'a' * 80}Z9!'"
PIECES = [*"ae1,:^{}[]()|*+?\\", "{e}", "{1,2}", "{,}", "[:alpha:]", "(?i)", r"\w", r"\N{DIGIT ONE}"]


@pytest.fixture(autouse=True)
def short_deadline(monkeypatch):
    monkeypatch.setattr("memory_backlog.redaction.custom.DEADLINE", 0.1)


def test_a_repositorys_pattern_that_runs_out_of_time_is_quoted():
    with pytest.raises(Failure, match=re.escape(f"the pattern '{ENDLESS}' in redaction.patterns did not finish")):
        redact(BAIT, Rules(patterns=("fine", ENDLESS)))


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (Rules(patterns=("x",), personal_patterns=("y", ENDLESS)), "item 2 of redaction.patterns in your personal"),
        (Rules(allow=("y", ENDLESS)), "item 2 of redaction.allow"),
    ],
)
def test_an_expression_that_may_be_private_is_named_by_its_place(rules, name):
    with pytest.raises(Failure, match=name) as raised:
        redact(BAIT, rules)
    assert ENDLESS not in str(raised.value)


def test_the_deadline_holds_off_the_main_thread():
    with ThreadPoolExecutor() as pool, pytest.raises(Failure):
        pool.submit(redact, BAIT, Rules(patterns=(ENDLESS,))).result()


def test_many_slow_matches_share_one_deadline():
    with pytest.raises(Failure):
        redact(f"{'a' * 18}b " * 20_000, Rules(patterns=(f"{ENDLESS}|b",)))


@pytest.mark.filterwarnings("ignore::FutureWarning")
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join))
def test_a_pattern_matches_what_re_matches(pattern):
    text = "aae A1 a{e} {1,2} a{ :] [a] ,^ \\"
    try:
        expected = [match.span() for match in re.finditer(pattern, text) if match[0]]
    except re.error:
        reject()
    assert [(found.start, found.end) for found in find_patterns(text, Rules(patterns=(pattern,)))] == expected


def test_a_plain_name_needs_no_extra_library():
    script = (
        "import sys; from memory_backlog.redaction import *; "
        "redact('x', Rules(patterns=('(?i)initech',))); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "regex" not in loaded
