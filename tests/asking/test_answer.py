import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.asking.answer import blocks_of, check, plain_name
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.redaction import Rules
from tests.support.scripted_agent import RULES, block


def faults_of(answer, text=RULES):
    file = RuleFile("AGENTS.md", text)
    [one] = blocks_of(answer)
    return check(one, {file.path: (file, file.to_send(Rules()))}).faults


@pytest.mark.parametrize(
    "answer",
    [
        block(),
        f"Here it is:\n{block()}That is all.",
        block().replace("\n", "\r\n"),
        "1. The first:\n\n" + "".join(f"   {line}\n" for line in block().splitlines()),
        block() * 2,
        f"<think>\nOne rule suits.\n</think>\n{block()}",
        f"```sh\nrm -r build\n```\n```toml\nunnamed = true\n```\n{block()}",
    ],
    ids=["alone", "in prose", "CRLF", "in a list", "twice", "after a tag", "among other blocks"],
)
def test_a_named_block_is_a_guard_and_the_rest_is_dropped(answer):
    assert faults_of(answer) == []


@pytest.mark.parametrize("answer", ["NONE\n", "**None.**", "No rule suits a guard.\n\n`NONE`"])
def test_the_word_for_none_is_an_answer(answer):
    assert blocks_of(answer) == []


@pytest.mark.parametrize("answer", ["", "Please log in.", "None of your keys is valid.", "```toml\na = 1\n```"])
def test_other_text_is_no_answer(answer):
    assert blocks_of(answer) is None


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (block(allows="npm publish --tag next"), "npm publish --tag next"),
        (block().replace("[examples]", "[examples"), "not valid TOML"),
        (block(source="AGENTS.md::Never publish anything"), "not in AGENTS.md"),
        (block(source="../notes.md::We don't publish"), "source"),
        (re.sub("source.*", "", block()), "needs source"),
    ],
)
def test_a_fault_is_put_in_words_for_the_agent(answer, fault):
    assert fault in " ".join(faults_of(answer))


@pytest.mark.parametrize("words", ["Ask mira@shop.test first", "Ask [redacted email] first"])
def test_the_words_must_be_in_the_file_both_as_written_and_as_sent(words):
    assert faults_of(block(source=f"AGENTS.md::{words}"), "Ask mira@shop.test first.\n")


@given(st.text())
def test_any_name_becomes_that_of_a_plain_file(name):
    assert re.fullmatch("[a-z0-9][a-z0-9-]{0,59}", plain_name(name))


@given(st.lists(st.sampled_from([*block().splitlines(), "```toml ../x", "> ", "- ", "\x1b[2J", "source = 1", "\0"])))
def test_any_answer_is_read_and_checked_without_a_crash(lines):
    file = RuleFile("AGENTS.md", RULES)
    for one in blocks_of("\n".join(lines)) or []:
        checked = check(one, {file.path: (file, RULES)})
        assert checked.faults or checked.path == "AGENTS.md"
