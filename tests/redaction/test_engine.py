"""What holds for any text and any rules."""

import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from memory_backlog.redaction import Rules, find, redact
from tests.redaction.made_up import GITHUB_TOKEN, armour, noise, uuid

FRAGMENTS = [
    *(GITHUB_TOKEN, noise(30), noise(12), uuid(), armour("BEGIN"), armour("END"), "dana@corp.io", "Initech", "dana"),
    *("password", "token", " is ", "session ", "/home/", "C:\\Users\\", "-Users-", "https://", "mysql -p", "密码"),
    *("[redacted email]", "[redacted ", "\r\n", *" \n:=@/\\.,-_~()[]|*`\"'\0İ"),
]
PATTERNS = ["(?i)initech", "redacted", r"\w+", r"\s", "~", "^.", r"(?<=\]).", "a*", r"\].*"]
PLAIN_WORDS = ["the", "password", "token", "is", "key", "secret", "home", "session", "required", "src/app.py", "v1.2.3"]

texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=14).map("".join)
rule_sets = st.lists(st.sampled_from(PATTERNS), max_size=2).map(lambda patterns: Rules(patterns=tuple(patterns)))


@settings(max_examples=400)
@given(texts, rule_sets)
def test_redacting_twice_changes_nothing(text, rules):
    once = redact(text, rules)
    assert redact(once, rules) == once


@given(texts, rule_sets)
def test_findings_are_sorted_disjoint_and_there_exactly_when_the_text_changes(text, rules):
    findings = find(text, rules)
    assert all(0 <= found.start < found.end <= len(text) for found in findings)
    assert all(first.end <= second.start for first, second in pairwise(findings))
    assert bool(findings) == (redact(text, rules) != text)


@given(st.lists(st.tuples(st.sampled_from(PLAIN_WORDS), st.sampled_from([" ", ", ", ".\n", "\r\n", "。"]))))
def test_text_with_nothing_private_is_unchanged(words):
    text = "".join(word + gap for word, gap in words)
    assert redact(text) == text


@given(texts, texts)
def test_a_vendors_token_never_survives(before, after):
    assert GITHUB_TOKEN[4:] not in redact(f"{before} {GITHUB_TOKEN} {after}")


def test_line_ends_stay():
    text = "a@corp.io\r\nInitech said\r\n/home/dana\n"
    assert redact(text, Rules(patterns=("Initech.*",))) == "[redacted email]\r\n[redacted private text]\r\n~\n"


@pytest.mark.parametrize("frame", ["§(work)", "§: owner", "> - §: owner", "[write](mailto:§)"])
def test_a_placeholder_hides_nothing_in_rendered_markdown(frame):
    html = MarkdownIt().render(redact(frame.replace("§", "dana@corp.io")))
    assert "[redacted email]" in html


def test_a_forged_placeholder_hides_no_token():
    assert GITHUB_TOKEN not in redact(f"[redacted {GITHUB_TOKEN}]")


@pytest.mark.parametrize("item", [GITHUB_TOKEN, "^ghp_", GITHUB_TOKEN[10:20]], ids=["whole", "regex", "part"])
def test_an_allowed_credential_stays(item):
    text = f"token: {GITHUB_TOKEN}"
    assert redact(text, Rules(allow=(item,))) == text


def test_an_allowed_item_that_is_no_regex_is_a_literal():
    rules = Rules(allow=("*Sommer2024(", ""))
    assert redact("pwd='*Sommer2024(' pwd='Winter2024!'", rules) == "pwd='*Sommer2024(' pwd='[redacted password]'"


def test_a_users_patterns_have_their_own_flags_and_skip_placeholders_and_empty_matches():
    rules = Rules(patterns=("z*", "(?i)initech", "email|text"))
    assert redact("INITECH, dana@corp.io", rules) == "[redacted private text], [redacted email]"


def test_a_match_that_a_replacement_uncovers_is_found_at_its_place_in_the_original():
    findings = find("/home/dana/acme/x", Rules(patterns=("(?<=~/)acme",)))
    assert [(found.start, found.end) for found in findings] == [(0, 10), (11, 15)]


def test_a_line_that_keeps_uncovering_matches_goes_whole():
    rules = Rules(patterns=(r"(?<![a-z])x",))
    assert redact(f"one\n{'x' * 50}\ntwo", rules) == "one\n[redacted private text]\ntwo"


def test_text_that_never_settles_goes_whole():
    assert redact("x\n" * 50, Rules(patterns=(r"\Ax|(?<=[^x]\n)x",))) == "[redacted private text]"


def test_importing_loads_nothing_heavy():
    script = "import sys, memory_backlog.redaction; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"dataclasses", "pydantic", "yaml"}.isdisjoint(loaded)
