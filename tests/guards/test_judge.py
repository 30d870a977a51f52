"""What is passed over, and what a breach tells."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from memory_backlog.guards.activity import RULES_END, RULES_START, Activity, FileWrite, added_lines
from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.judge import Judge, allows
from memory_backlog.guards.shell.walk import read_call
from memory_backlog.trackers.local import ISSUES_DIR
from tests.support.guards import MIRRORS, ROOT, breaches, guard

NO_PRINT = guard("[[file]]\nadds = 'print'\n[[file]]\nadds = '^pr'", name="no-print")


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
    assert added_lines("a.txt", old, new) == added


def test_the_block_of_rules_is_passed_over_in_instructions_alone():
    text = f"a\n{RULES_START}\nb\n{RULES_END}\nc\n"
    assert added_lines("AGENTS.md", "", text) == [(1, "a"), (5, "c")]
    assert (3, "b") in added_lines("notes.md", "", text)
    assert (3, "b") in added_lines("AGENTS.md", "", text.replace(RULES_END, ""))


def test_a_slow_pattern_is_passed_over_and_the_other_guards_apply():
    judge = Judge([guard("[[file]]\nadds = '(a+)+$'", name="slow"), NO_PRINT], ROOT, lambda: MIRRORS)
    activity = writing("a.py", "a" * 60 + " print")
    assert [breach.guard.name for breach in judge.breaches(activity)] == ["no-print"]
    judge.breaches(activity)
    assert judge.too_slow == ["slow"]


def test_patterns_work_where_no_alarm_can_be_set():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(breaches, NO_PRINT, writing("a.py", "print(1)")).result()


def test_a_call_is_split_by_the_checkout_that_each_part_acts_in():
    activity = read_call("touch /tree/a; git -C /tree commit -m x; cd $a; ls", ROOT, NoDisk())
    parts = activity.by_checkout(lambda folder: "/tree" if folder == "/tree" else ROOT)
    assert [command.program for command in parts[ROOT].commands] == ["touch", "cd", "ls"]
    assert [write.path for write in parts["/tree"].writes] == ["/tree/a"]
    assert [message.text for message in parts["/tree"].messages] == ["x"]
