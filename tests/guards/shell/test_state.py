"""What the shell knows along the way: variables, and which commands an exit status vouches for."""

import pytest

from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.shell.budget import MAX_CHARACTERS, MAX_COMMANDS, MAX_PIECES
from memory_backlog.guards.shell.walk import read_call
from tests.support.guards import ROOT, commands


def named(text, program):
    return next(one for one in read_call(text, ROOT, NoDisk()).commands if one.program == program)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x=a; use $x ${x}b \"$x c\" '$x' ${x:-d}", ["a", "ab", "a c", "$x", "?"]),
        ("x='a  b'; use $x \"$x\"", ["a", "b", "a  b"]),
        ("x=; use $x a", ["a"]),
        ('x=$(echo a b); export y=$x; use "$y"', ["a b"]),
        ("cd src && x=a && use $x", ["a"]),
        ("export x=a; y=b; sh -c 'use $x $y'", ["a", "?"]),
        ("x=a use $x", ["?"]),
        ("x=a; (x=b); x=c | cat; use $x", ["a"]),
        ("x=a; test -f f && x=b; use $x", ["?"]),
        ("x=a; test -f f || x=b; use $x", ["?"]),
        ("t && x=a || use $x", ["?"]),
        ("x=a; if t; then x=b; fi; use $x", ["?"]),
        ("x=a; for x in b c; do use $x; done", ["?"]),
        ("x=a; read -r x; use $x", ["?"]),
        ("x=a; x+=b; use $x", ["?"]),
        ("x=a; f() { use $x; }", ["?"]),
    ],
)
def test_a_variable_is_known_where_the_call_surely_set_it(text, words):
    assert [word.replace("\x1a", "?") for word in named(text, "use").words] == words


@pytest.mark.parametrize(
    ("text", "environment"),
    [
        ("A=1 use", {"A": "1"}),
        ("A=1 sudo env B=2 bash -c 'use'", {"A": "1", "B": "2"}),
        ("export A=1; A=2; use", {"A": "2"}),
        ("A=1; export A; use", {"A": "1"}),
        ("A=1; use", {}),
        ("A=1 true; (export B=2); use C=3", {}),
        ("export A=1; unset A; use", {}),
    ],
)
def test_the_environment_that_the_call_gives_a_command(text, environment):
    assert named(text, "use").environment == environment


VOUCHING = [
    "step",
    "a; step > log",
    "step && a",
    "a || b && step",
    "(cd a && timeout 9 step) 2>&1",
    "{ a; step; }",
    "bash -c 'a; step'",
    "a | step",
    "set -euo pipefail; step | tail; a",
    "bash -o pipefail -c 'step | tail'",
    "step || exit 1; a",
    "step || { echo no; exit 1; }",
    "step || false",
    "step; exit $?",
    "step > log; status=$?; tail log; exit $status",
    'step; a="$?"; (tail log; exit "${a}")',
    "step || { status=$?; tail log; exit $status; }",
    "cd a || exit; step",
]
HIDING = [
    "step | tail",
    "set -o pipefail; set +o pipefail; step | tail",
    "set -o pipefail; sh -c 'step | tail'",
    "step; a",
    "step || a",
    "a || step",
    "step && a || b",
    "! step",
    "time ! step",
    "step &",
    "echo $(step)",
    "f() { step; }",
    "if step; then a; fi",
    "for a in b; do step; done",
    "a && exit 0; step",
    "step || exit 0",
    "step; exit $other",
    "step || exit $other",
    "step; a; status=$?; exit $status",
    "step; status=$?; status=$other; exit $status",
    "step; status=$?; read status; exit $status",
    "step; status=$?; a || status=$?; exit $status",
    "step; status=$?; if a; then status=0; fi; exit $status",
    "a | step; exit ${PIPESTATUS[0]}",
    "set -e; step && a; b",
    "set -e; { step; a; } && b",
    "ls | xargs step",
]


@pytest.mark.parametrize("text", VOUCHING + HIDING)
def test_whether_a_status_of_0_means_that_the_step_succeeded(text):
    assert named(text, "step").is_vouched_for == (text in VOUCHING)


@pytest.mark.parametrize(
    ("text", "is_sure"),
    [
        ("step && a && ship", True),
        ("step && (a; ship)", True),
        ("step && sh -c ship", True),
        ("if step; then a; ship; fi", True),
        ("step || exit 1; ship", True),
        ("set -e; step; ship", True),
        ("step; ship", False),
        ("step || ship", False),
        ("step && a; ship", False),
        ("step && a || ship", False),
        ("if step; then a; else ship; fi", False),
        ("if step; then a; fi; ship", False),
        ("step | tail && ship", False),
    ],
)
def test_whether_a_command_runs_only_after_the_step_succeeded(text, is_sure):
    assert bool(named(text, "ship").passed_before >> named(text, "step").number & 1) == is_sure


@pytest.mark.parametrize(
    "rest",
    ["(a);" * MAX_COMMANDS, "a " * MAX_PIECES, "a" + "\\a" * MAX_PIECES, ";" * MAX_PIECES, "#" * MAX_CHARACTERS],
    ids=["commands", "words", "escapes", "operators", "characters"],
)
def test_past_the_limit_the_start_is_judged_and_the_rest_is_not_read(rest):
    text = f"npm ci; {rest}\nlast"
    assert read_call(text, ROOT, NoDisk()).is_cut_short
    assert commands(text)[0] == "npm ci"
    assert "last" not in commands(text)


def test_a_long_heredoc_is_within_the_limit():
    assert commands("cat > a <<END\n" + "A line of prose.\n" * 100_000 + "END\nlast")[-1] == "last"


@pytest.mark.parametrize(
    ("text", "left"), [("env -u A a", {"B"}), ("env -i C=1 a", {"C"}), ("env a -i -u A", {"A", "B"})]
)
def test_env_takes_variables_out(text, left):
    assert set(read_call(f"export A=1; B=1 {text}", "/", NoDisk()).commands[-1].environment) == left
