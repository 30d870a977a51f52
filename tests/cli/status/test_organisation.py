import json

import pytest


@pytest.fixture(autouse=True)
def organisation(repo, github, tick, issue, home, monkeypatch):
    """Three repositories: one is missing, and the others share a remote. Only the first has an escalation."""
    github.repo.close(issue)
    tick(max_strikes=1, cooldown=0)
    repo.merge("again", status="promoted", promoted_in="trust me", relapsed="2026-06-01")
    github.add_repo("acme/gadgets")
    github.calls.clear()
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", "acme/widgets,acme/missing,acme/gadgets")
    monkeypatch.chdir(home)


def test_each_repository_gets_a_row_and_one_that_cannot_be_read_is_named(github, run):
    out = run("status", "--clone", code=1).out
    table = out.split("\n\n")[1]
    assert [line.split() for line in table.splitlines()] == [
        ["Repository", "claimed", "open", "relapsed", "escalated"],
        ["acme/gadgets", "1", "1", "1", "0"],
        ["acme/missing", "?", "?", "?", "?"],
        ["acme/widgets", "1", "1", "1", "1"],
        ["Total", "2", "2", "2", "1"],
    ]
    assert "Problems in 1 of 3 repositories\n  acme/missing" in out
    assert github.writes == []


def test_a_paused_repository_is_named(github, run):
    github.repo.add(labels=["hydraflow-memory-backlog-pause"])
    assert "Notes on 1 of 3 repositories\n  acme/widgets  Ticks do nothing" in run("status", "--clone", code=1).out


def test_json_has_a_line_for_each_with_the_same_keys(run):
    widgets, missing, gadgets = map(json.loads, run("status", "--clone", "--json", code=1).out.splitlines())
    assert gadgets["repo"] == "acme/gadgets"
    assert widgets["counts"]["levels"]["claimed"] == 1
    assert widgets["problems"] == []
    assert missing["problems"]
    assert missing.keys() == widgets.keys()


def test_shards_cover_each_repository_once(github, run, monkeypatch):
    github.add_repo("acme/missing")
    lines = []
    for shard in ("0/2", "1/2"):
        monkeypatch.setenv("MEMORY_BACKLOG_SHARD", shard)
        lines += run("status", "--clone", "--json", "--offline").out.splitlines()
    assert sorted(json.loads(line)["repo"] for line in lines) == ["acme/gadgets", "acme/missing", "acme/widgets"]
