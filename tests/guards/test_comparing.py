import pytest

from memory_backlog.guards.comparing import clashes, stops_for_the_same_reason
from memory_backlog.guards.parsing import parse_guard

EXAMPLES = '[examples]\nstops = [[{ path = "a.py" }, "git commit"]]\n'
SLOW = 'message = "m"\n[[command]]\nrun = "npm test"\n[examples]\nstops = ["npm test"]\nallows = ["ls"]\n'


def step(*runs, more=""):
    steps = "".join(f'[[step]]\nrun = {run}\nbefore = "git commit"\n{more}\n' for run in runs)
    return parse_guard("step", f'message = "m"\n{steps}{EXAMPLES}'.encode())


def ban(run, more=""):
    return parse_guard("ban", f'message = "m"\n{more}\n[[command]]\nrun = "{run}"\n'.encode())


@pytest.mark.parametrize(
    ("saved", "holds"),
    [
        (step('"npm test"'), True),
        (step('"npm run test"'), True),
        (step('"make lint"', '"npm test"'), True),
        (step('"make lint"'), False),
        (step('"make lint"', more='in = "web"'), False),
    ],
)
def test_a_step_holds_only_the_rule_that_wants_its_command(saved, holds):
    draft = step('"npm test"')
    assert stops_for_the_same_reason(saved, draft, draft.stops[0]) is holds


@pytest.mark.parametrize(
    ("required", "forbidden", "count"),
    [
        ('"npm test"', ban("npm"), 1),
        ('"npm test"', ban("npm publish"), 0),
        ('["npm test", "pnpm test"]', ban("npm"), 0),
        ('"npm test"', ban("npm", 'action = "ask"'), 0),
        ('"npm test"', ban("npm", 'if_exists = "pnpm-lock.yaml"'), 0),
    ],
)
def test_a_step_clashes_if_every_way_to_run_it_is_denied(tmp_path, required, forbidden, count):
    assert len(list(clashes([step(required), forbidden], str(tmp_path)))) == count


@pytest.mark.parametrize("command", [["check"], ["guard", "test"]])
def test_a_clash_is_a_warning(repo, run, command):
    run("guard", "new", "tests", "--recipe", "test-first", "--run", "npm test")
    assert "forbids" not in run(*command).out
    repo.write(".memory-backlog/guards/slow.toml", SLOW)
    assert "its step needs `npm test`, which slow forbids" in run(*command).out
