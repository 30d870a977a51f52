"""Many repositories in one run."""

import json
from types import SimpleNamespace

import pytest

from memory_backlog import Settings, TickResult
from memory_backlog.config.setting_types import RUN_LIMIT
from memory_backlog.config.shard import Shard
from memory_backlog.loop.fleet import for_a_retry, tick_all
from memory_backlog.loop.result import Totals
from memory_backlog.loop.run import Run
from memory_backlog.loop.writer import Quota, Writer
from memory_backlog.planning.tracker import Site
from memory_backlog.trackers.auth import Account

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


def test_the_run_limit_holds_and_starves_nobody(repo, github):
    repo.merge("a", "b", "c")
    names = [github.add_repo(f"acme/r{number}").name for number in range(3)]
    given = Settings(repo=names, clone=True, publish="none")
    results = tick_all(given, lambda _: True, Run(Account(given), quota=Quota(issues=5, labels=4)))
    assert sorted(result.filed for result in results) == [1, 1, 3]
    assert len(github.writes) == 5 + 4


@pytest.mark.parametrize(("repositories", "served"), [(200, 200), (400, 400), (500, 400)])
def test_each_repository_gets_an_issue_while_the_limit_allows(repositories, served):
    run, shares = Run(account=None), []
    for run.repositories_to_come in reversed(range(repositories)):
        shares.append(min(5, run.share))
        run.quota.issues -= shares[-1]
    assert sum(shares) == RUN_LIMIT
    assert sum(map(bool, shares)) == served


def test_a_long_rate_limit_is_respected_for_the_rest_of_the_run(github, run_over):
    github.add_repo("acme/gadgets")
    github.fail(CREATE, 429, headers={"Retry-After": 3000})
    run_over("acme/widgets", "acme/gadgets", code=1)
    assert not any("gadgets" in call for call in github.writes)


def events(log, name):
    return [event for event in map(json.loads, filter(is_json, log.splitlines())) if event["event"] == name]


def is_json(line):
    return line.startswith("{")


def test_a_run_ends_with_its_totals_and_the_names_of_what_failed(repo, github, run, monkeypatch):
    repo.merge("a")
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", "acme/missing,acme/widgets")
    ran = run("tick", "--clone", code=1)
    assert ran.out.splitlines()[-1] == "failed    2 repositories (1 failed, 1 ok): 1 filed; failed: acme/missing"
    [summary] = events(ran.err, "run")
    assert summary["repositories"] == 2
    assert summary["failed"] == ["acme/missing"]
    assert summary["filed"] == 1


def test_repositories_with_nothing_to_say_take_no_line(repo, github, run, monkeypatch):
    github.add_repo("acme/gadgets")
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", "acme/gadgets,acme/widgets")
    assert run("tick", "--clone").out == "ok        2 repositories (2 ok): nothing filed\n"


@pytest.mark.parametrize(("names", "code"), [(["acme/widgets"], 2), (["acme/widgets", "acme/gadgets"], 1)])
def test_every_repository_logs_a_tick_however_it_failed(repo, github, run, monkeypatch, names, code):
    repo.write(".memory-backlog.toml", "nonsense = 1")
    repo.push()
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", ",".join(names))
    log = run("tick", "--clone", code=code).err
    assert [event["repo"] for event in events(log, "tick")] == names
    assert [event["failed"] for event in events(log, "run")] == [names]


def test_shards_cover_each_repository_once(run_over, monkeypatch):
    names, covered = [f"acme/r{number}" for number in range(5)], []
    monkeypatch.setenv("MEMORY_BACKLOG_ENABLED", "false")
    for shard in ("0/3", "1/3", "2/3"):
        monkeypatch.setenv("MEMORY_BACKLOG_SHARD", shard)
        covered += run_over(*names)
    assert sorted(covered) == names


def test_one_checkout_is_ticked_by_one_shard(repo, github, run, monkeypatch):
    lines = []
    for shard in ("0/2", "1/2"):
        monkeypatch.setenv("MEMORY_BACKLOG_SHARD", shard)
        lines += run("tick", "--json").out.splitlines()
    assert len(lines) == 1


def test_a_repositorys_shard_is_fixed_for_good_whatever_its_letter_case():
    assert [number for number in range(400) if Shard(number, 400).holds("Acme/Widgets")] == [227]


def test_a_shard_gets_its_part_of_the_limits_and_of_the_speed():
    quota, waits = Quota.of(Shard(1, 4)), []
    github = SimpleNamespace(site=lambda: Site("acme/widgets", url="https://github.test"))
    writer = Writer(github, Settings(write_delay=100), sleep=waits.append, quota=quota)
    writer.write(list)
    writer.write(list)
    assert quota.issues == 100
    assert quota.labels == 20
    assert 300 < waits[-1] <= 400


@pytest.mark.parametrize(("failed", "retried"), [("acme/b", ("acme/b",)), ("acme", ())])
def test_a_retry_covers_only_what_failed_unless_that_was_a_listing(failed, retried):
    last = Totals([TickResult("acme/a"), TickResult(failed, "failed")])
    assert for_a_retry(Settings(clone=True), last).repo == retried
