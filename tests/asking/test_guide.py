"""The guide is a prompt, so a wrong example in it would be copied into real guards."""

import re
import tomllib

import pytest

from memory_backlog.asking.answer import blocks_of
from memory_backlog.asking.prompt import first_prompt, guide
from memory_backlog.guards.examples import faults
from memory_backlog.guards.kinds import KINDS
from memory_backlog.guards.parsing import parse_guard

EXAMPLES = re.findall(r"(?s)```toml\n(.*?)```", guide())


@pytest.mark.parametrize("text", EXAMPLES, ids=[tomllib.loads(text)["source"][11:40] for text in EXAMPLES])
def test_each_example_is_a_guard_that_passes(text):
    assert faults(parse_guard("example", text.encode())) == []


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_matcher_has_an_example_and_each_of_its_keys_is_explained(kind):
    section = guide().split(f"### `[[{kind}]]`")[1].split("\n### ")[0]
    assert f"\n[[{kind}]]\n" in section
    keys = KINDS[kind].keys()
    assert {key for key in keys if f"`{key}`" not in section} <= {"without"}  # `unless` has replaced it


def test_the_guide_is_printed_outside_a_checkout(run, home, monkeypatch):
    monkeypatch.chdir(home)
    assert run("guard", "guide").out == guide()


def test_a_program_that_repeats_the_prompt_has_not_answered():
    assert blocks_of(first_prompt({"AGENTS.md": "None\n"}, is_personal=True)) is None


def test_no_client_takes_the_prompt_for_a_slash_command():
    assert first_prompt({"AGENTS.md": "/init"}, is_personal=False).startswith("# ")
