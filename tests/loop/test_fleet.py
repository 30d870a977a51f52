"""Many repositories in one run."""

import json

import pytest

from memory_backlog.config.shapes import RUN_LIMIT
from memory_backlog.loop.run import Run

CREATE = r"POST .*/issues$"


@pytest.fixture
def run_over(repo, github, run, monkeypatch):
    """The repositories share one remote, so nothing is pushed."""

    def run_over(*names, code=0):
        monkeypatch.setenv("MEMORY_BACKLOG_REPO", ",".join(names))
        lines = run("tick", "--clone", "--publish", "none", "--json", code=code).out.splitlines()
        return {result["repo"]: (result["status"], result["filed"]) for result in map(json.loads, lines)}

    repo.merge("a", "b", "c")
    return run_over


def test_one_that_fails_stops_no_other(run_over):
    assert run_over("acme/missing", "acme/widgets", code=1) == {
        "acme/missing": ("failed", 0),
        "acme/widgets": ("ok", 3),
    }


def test_a_bad_settings_file_fails_only_its_repository(repo, github, run_over):
    repo.write(".memory-backlog.toml", "nonsense = 1")
    repo.push()
    assert set(run_over("acme/widgets", "acme/gadgets", code=1).values()) == {("failed", 0)}
    assert run_over("acme/widgets", code=2) == {}


def test_the_run_limit_holds_and_starves_nobody(github, run_over, monkeypatch):
    monkeypatch.setattr("memory_backlog.loop.run.RUN_LIMIT", 5)
    monkeypatch.setattr("memory_backlog.loop.writer.MAX_LABELS", 4)
    names = [github.add_repo(f"acme/r{number}").name for number in range(3)]
    assert sorted(filed for _, filed in run_over(*names).values()) == [1, 1, 3]
    assert len(github.writes) == 5 + 4


@pytest.mark.parametrize(("repositories", "served"), [(200, 200), (400, 400), (500, 400)])
def test_each_repository_gets_an_issue_while_the_limit_allows(repositories, served):
    run, shares = Run(account=None), []
    for run.repositories_to_come in reversed(range(repositories)):
        shares.append(min(5, run.allowance))
        run.created += shares[-1]
    assert sum(shares) == RUN_LIMIT
    assert sum(map(bool, shares)) == served


def test_a_long_rate_limit_is_respected_for_the_rest_of_the_run(github, run_over):
    github.add_repo("acme/gadgets")
    github.fail(CREATE, 429, headers={"Retry-After": 3000})
    run_over("acme/widgets", "acme/gadgets", code=1)
    assert not any("gadgets" in call for call in github.writes)
