"""What one call says about a step, and examples that are lists."""

import json

import pytest

from memory_backlog.guards.examples import faults, stops
from memory_backlog.guards.guard import Example
from memory_backlog.guards.parsing import parse_guard
from tests.support.guards import guard

EDIT = {"path": "src/a.py"}

# The keys of a step, the runs that count, and those that do not.
RUNS = {
    'run = "make test"': (
        [
            "make -j4 lint test",
            "make -j 4 test V=1",
            "make -C src test",
            "make test > src/log",
            "sed -i s/a/b/ src/a; make test",
        ],
        ["make test ONLY=a", "make -n test", "make -i test", "make test --help", "make lint", "make test $part"],
    ),
    'run = "pytest"\nunless = "-k"': (
        ["uv run pytest -q -n 4", "python -m pytest", "set -o pipefail; pytest | tee src/log"],
        [
            "pytest a.py",
            "pytest -q tests",
            "pytest -k a",
            "pytest --co",
            "pytest --version",
            "cd /tmp && pytest",
            "cd $a; pytest",
        ],
    ),
    'run = "uv run pytest"': (["uv run --frozen pytest -n 4"], ["pytest", "uv run pytest a.py"]),
    'run = "npm run test"\nunless = "--grep"': (
        ["npm test", "npm t -- --ci", "npm run-script test", "npm test -- --maxWorkers 2", "cd $PWD && npm test"],
        ["npm test -- a.js", "npm -w a test", "npm test -- --grep=a", "npm test 2"],
    ),
    'run = "pnpm lint"\nin = "web"': (
        ["cd web && pnpm run lint", "pnpm -C web lint", "pnpm --filter ./web lint"],
        ["pnpm lint", "cd web/src; pnpm lint", "pnpm --filter api lint"],
    ),
    'run = "cargo test"\nwith = "-p core"': (["cargo test --package core"], ["cargo test", "cargo test -p core name"]),
    'run = "jest"': (["jest --maxWorkers 4", "npx jest"], ["jest --ci a.test.js", "jest a"]),
    'run = "just test"': (["just lint test"], ["just -n test"]),
    'run = "gradlew check"': (["./gradlew clean check"], ["./gradlew clean"]),
    'run = "./bin/check"': (["bin/check"], ["check", "other/bin/check"]),
}


def is_stopped(keys, *things):
    step = guard(f'[[step]]\nbefore = ["git commit", "git push", "deploy", "finish"]\npaths = "src/"\n{keys}')
    return stops(step, Example([{"command": one} if isinstance(one, str) else one for one in things]))


@pytest.mark.parametrize(("keys", "text"), [(keys, one) for keys, both in RUNS.items() for one in (*both[0], *both[1])])
def test_only_the_whole_step_in_its_place_counts(keys, text):
    assert is_stopped(keys, EDIT, text, "git commit") == (text in RUNS[keys][1])


@pytest.mark.parametrize(
    ("text", "stopped"),
    [
        ("echo a > README.md && git add -A && git commit", False),
        ("git switch -c new && git commit", False),
        ("git stash list; git restore --staged src/a.py; git commit", False),
        ("git pull && make test && git push", False),
        ("make test && touch src/b && git commit", True),
        ("rm src/a.py; git commit", True),
        ("git pull --rebase && git push", True),
        ("git switch other; git push", True),
        ("git stash pop; git commit", True),
        ("git restore src; git commit", True),
    ],
)
def test_writes_earlier_in_the_call_count(text, stopped):
    assert is_stopped('run = "make test"', EDIT, "make test", text) == stopped


@pytest.mark.parametrize("text", ["git push -n", "git push -d origin a", "git push origin :a", "deploy --help"])
def test_what_sends_no_files_never_waits(text):
    assert not is_stopped('run = "make test"', EDIT, text)


@pytest.mark.parametrize(("text", "stopped"), [("git commit", False), ("deploy", True)])
def test_only_before_git_must_there_be_something_to_check(text, stopped):
    assert is_stopped('run = "make test"', text) == stopped


def test_an_example_is_shown_as_it_stands_in_the_file():
    shown = '[{ path = "a" }, { command = "b", exit = 1 }, "c", { finish = true }]'
    assert str(guard(f'[[command]]\nrun = "a"\n[examples]\nstops = [{shown}]').stops[0]) == shown


@pytest.mark.parametrize(
    ("top", "matcher", "is_personal"),
    [
        ('where = "commit"', '[[command]]\nrun = "touch"', False),
        ('where = "hook"', '[[file]]\npaths = "a"\nunless_changed = "b"', False),
        ("", '[[file]]\npaths = "a"\nunless_changed = "b"', True),
        ('where = "commit"', '[[file]]\npaths = "a"', True),
    ],
)
def test_a_matcher_that_is_never_judged_does_not_pass(top, matcher, is_personal):
    example = '"touch a"' if "command" in matcher else '{ path = "a" }'
    text = f'message = "No."\n{top}\n{matcher}\n[examples]\nstops = [{example}]\nallows = {json.dumps(["ls"])}'
    [fault] = faults(parse_guard("a", text.encode(), is_personal))
    assert "can never match" in fault
