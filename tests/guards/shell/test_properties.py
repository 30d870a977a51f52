"""The scanner on generated commands. For a longer run, add `--hypothesis-profile fuzz`."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.shell.syntax import UNKNOWN
from memory_backlog.guards.shell.walk import read_call
from tests.guards.shell import generated
from tests.support.guards import ROOT, commands, guard, is_stopped
from tests.support.steps import within_steps

SHFMT = Path(sys.executable).with_name("shfmt")
FORCE_PUSH = guard('[[command]]\nrun = "git push"\nwith = "-f"')
WRAPPERS = ["sudo -E", "env A=1", "timeout 5", "nohup", "nice -n 5", "command", "xargs -n 1", "uv run", "npx"]


def calls_in(node):
    """The words of each simple command in shfmt's tree."""
    if isinstance(node, dict) and node.get("Type") == "CallExpr" and node.get("Args"):
        yield node["Args"]
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from calls_in(child)


def text_of(parts, quoted=False):
    """A word of shfmt's tree without its quotes, or None if it is not wholly literal."""
    pieces = []
    for part in parts:
        value = part.get("Value", "")
        if part["Type"] == "Lit":
            pieces.append(value.replace('\\"', '"') if quoted else value.replace("\\", ""))
        elif part["Type"] == "SglQuoted":
            pieces.append(value.replace("\\'", "'") if part.get("Dollar") else value)
        elif part["Type"] == "DblQuoted":
            pieces.append(text_of(part.get("Parts", []), quoted=True))
        else:
            return None
    return None if None in pieces else "".join(pieces)


@given(generated.scripts)
def test_the_commands_and_their_literal_words_are_those_that_shfmt_finds(script):
    tree = json.loads(
        subprocess.run([SHFMT, "--to-json"], input=script.encode(), capture_output=True, check=True).stdout
    )
    calls = [[text_of(word["Parts"]) for word in words] for words in calls_in(tree)]
    theirs = Counter((words[0].removeprefix("./"), *filter(None, words[1:])) for words in calls)
    ours = Counter(
        (command.program, *(word for word in command.words if word and UNKNOWN not in word and "/dev/fd" not in word))
        for command in read_call(script, ROOT, NoDisk()).commands
    )
    assert ours == theirs


@st.composite
def force_pushes(draw):
    text = " ".join([*draw(st.lists(st.sampled_from(WRAPPERS), max_size=3)), "git push -f"])
    for around in draw(st.lists(st.sampled_from(generated.RUNNING), max_size=4)):
        text = around(text)
    return text


@given(generated.scripts, force_pushes())
def test_a_stopped_command_stays_stopped_however_it_is_run(before, text):
    assert is_stopped(FORCE_PUSH, f"{before}\n{text}")


@given(force_pushes(), st.sampled_from(generated.MENTIONING), st.sampled_from(generated.RUNNING))
def test_a_stopped_command_passes_where_it_is_only_mentioned(text, mention, around):
    assert not is_stopped(FORCE_PUSH, around(mention(text)))


@given(generated.noise)
def test_a_command_is_found_whatever_follows_it(noise):
    assert is_stopped(FORCE_PUSH, f"git push -f\n{noise}")


OPENERS = ["(", "$(", '"$(', "${a:-", "$((", "<(", "{ ", "if ", "f() ", "case a in b) ", "a=(", "a <<E\n$(", "( a & "]


@pytest.mark.parametrize("opener", [*OPENERS, "eval ", "sudo ", "time ! ", "find -exec "])
def test_deep_nesting_does_not_overflow_the_stack(opener):
    with within_steps(3_000_000 if opener in OPENERS else 15_000_000):  # what follows a wrapper is read again
        assert "npm ci" in commands("npm ci\n" + opener * 2000)


@pytest.mark.parametrize(
    "text",
    [
        "echo text > a; " + "cat a a > a; " * 200,
        "echo 'sh a; sh a' > a; sh a",
        "echo " + "{a,b}" * 200,
        'echo "$(printf "%s' + "a" * 5000 + '" $(printf "%s' + " a" * 5000 + '" b c d))"',
        "mkdir a; touch a/b; " + "cp -r a a/c; " * 40,
    ],
    ids=["a file that doubles", "a script that runs itself", "braces", "printf", "a folder that doubles"],
)
def test_a_call_that_would_grow_without_end_is_still_read(text):
    with within_steps(600_000):
        assert commands(f"{text}\nnpm ci")[-1] == "npm ci"
