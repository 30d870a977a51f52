"""What is passed over, and what a breach tells."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.guards.activity import Activity, FileWrite, added_lines
from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds.file import allows
from memory_backlog.guards.shell.walk import read_call
from memory_backlog.proof.block import CLOSING, OPENING
from memory_backlog.trackers.local import ISSUES_DIR
from tests.support.guards import MIRRORS, ROOT, breaches, guard

pytestmark = pytest.mark.usefixtures("short_deadline")
NO_PRINT = guard("[[file]]\nadds = 'print'\n[[file]]\nadds = '^pr'", name="no-print")


@pytest.fixture
def short_deadline(monkeypatch):
    monkeypatch.setattr("memory_backlog.guards.kinds.matcher.PATTERN_SECONDS", 0.1)


def writing(path, *lines):
    return Activity(writes=[FileWrite(path, "change", enumerate(lines, 1))])


def test_a_line_that_two_matchers_find_is_one_breach():
    [breach] = breaches(NO_PRINT, writing(f"{ROOT}/src/a.py", "x", "print(1)"))
    assert breach.path == "src/a.py"
    assert breach.line == 2
    assert breach.text == "print(1)"


@pytest.mark.parametrize(
    "path", [".memory-backlog/guards/a.toml", f"{MIRRORS}/a.md", "/elsewhere/a", f"{ROOT}2/a", f"{ROOT}/.git/a"]
)
def test_guards_mirrors_and_files_outside_never_match(path):
    assert breaches(NO_PRINT, writing(path, "print(1)")) == []


def test_nor_does_a_local_issue():
    assert breaches(NO_PRINT, writing(f"{ISSUES_DIR}/local-1.md", "print(1)")) == []


@pytest.mark.parametrize("path", [".memory-backlog/guards/a.py", f"{MIRRORS}/a.py", f"{MIRRORS}/sub/a.md"])
def test_other_files_in_those_folders_do(path):
    assert breaches(NO_PRINT, writing(path, "print(1)"))


def test_a_line_can_be_allowed():
    lines = "print(1)  # memory-backlog: allow no-print", "print(2)  # memory-backlog: allow other"
    assert [breach.line for breach in breaches(NO_PRINT, writing("a.py", *lines))] == [2]


@pytest.mark.parametrize(
    ("after", "allowed"), [("", True), (". Why", True), ("-->", True), ("-b", False), ("b", False)]
)
def test_an_allowance_is_for_the_whole_name(after, allowed):
    assert allows(f"memory-backlog: allow a{after}", "a") == allowed


@pytest.mark.parametrize(
    ("old", "new", "added"),
    [
        ("a\nb\n", "b\na\nc", [(3, "c")]),
        ("a\nb\n", "a\nb\na\n", [(3, "a")]),
        ("b\na\n", "a\nb\na\n", [(1, "a")]),
        ("\ufeffa\r\nb", "a\nb\n", []),
        ("", "a\x0cb\nc\r\n", [(1, "a\x0cb"), (2, "c")]),
        ("", "a\n\0", []),
    ],
)
def test_added_lines(old, new, added):
    assert added_lines(old, new) == added


@given(st.randoms(use_true_random=True), st.sampled_from([3, 50, 10_000]))
def test_added_lines_are_those_that_a_long_text_has_more_often(random, kinds):
    old = [f"line {random.randrange(kinds)}" * random.randrange(3) for _ in range(600)]
    new = list(old)
    for _ in range(random.randrange(10)):
        at, source = random.randrange(600), random.randrange(600)
        new[at : at + random.randrange(40)] = random.choice([[f"new {at}"], old[source : source + 30]])
    added = added_lines("".join(f"{line}\n" for line in old), "".join(f"{line}\n" for line in new))
    assert Counter(line for _, line in added) == Counter(new) - Counter(old)
    assert all(new[number - 1] == line for number, line in added)


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("AGENTS.md", f"print\n{OPENING}\nprint\n{CLOSING}\nprint\n", [1, 5]),
        ("AGENTS.md", f"```\n{OPENING}\nprint\n{CLOSING}\n```\n{OPENING}\nprint\n{CLOSING}\n", [3]),
        ("AGENTS.md", f"{OPENING}\nprint\n", [2]),
        ("notes.md", f"{OPENING}\nprint\n{CLOSING}\n", [2]),
    ],
)
def test_the_block_of_rules_is_passed_over_in_instructions_alone(path, text, lines):
    activity = Activity(writes=[FileWrite(path, "create", added_lines("", text), text)])
    assert [breach.line for breach in breaches(NO_PRINT, activity)] == lines


def test_a_slow_pattern_is_passed_over_and_the_other_guards_apply():
    judge = Judge([guard("[[file]]\nadds = '(a+)+$'", name="slow"), NO_PRINT], ROOT)
    activity = writing("a.py", "a" * 60 + " print")
    assert [breach.guard.name for breach in judge.breaches(activity)] == ["no-print"]
    assert [timeout.guard.name for timeout in judge.timeouts] == ["slow"]


def test_a_long_line_that_times_out_hides_no_match_in_another():
    judge = Judge([guard("[[file]]\nadds = '(a+)+b'")], ROOT)
    assert [breach.line for breach in judge.breaches(writing("a.py", "a" * 5000, "ab"))] == [2]
    assert [timeout.line for timeout in judge.timeouts] == [1]


def test_patterns_work_where_no_alarm_can_be_set():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(breaches, NO_PRINT, writing("a.py", "print(1)")).result()


def test_a_brace_is_plain_text_there_too():
    fuzzy = guard("[[file]]\nadds = 'f.{e}'")
    with ThreadPoolExecutor() as pool:
        found = pool.submit(breaches, fuzzy, writing("a.py", "fx{e}", "for")).result()
    assert [breach.line for breach in found] == [1]


def test_a_call_is_split_by_the_checkout_that_each_part_acts_in():
    activity = read_call("touch /tree/a; git -C /tree commit -m x; cd $a; ls", ROOT, NoDisk())
    parts = activity.by_checkout(lambda folder: "/tree" if folder == "/tree" else ROOT)
    assert [command.program for command in parts[ROOT].commands] == ["touch", "cd", "ls"]
    assert [write.path for write in parts["/tree"].writes] == ["/tree/a"]
    assert [message.text for message in parts["/tree"].messages] == ["x"]
