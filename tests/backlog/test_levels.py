from collections import Counter

import pytest

from memory_backlog import Settings
from memory_backlog.backlog.overview import overview
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import open_checkout, open_workspace
from tests.backlog.rules import draft_each_level

COUNTS = {"guarded": 2, "cited": 4, "instructed": 2, "claimed": 1, "broken": 5, "open": 2, "declined": 1}


@pytest.fixture(autouse=True)
def each_level(repo, run):
    draft_each_level(repo, run)
    run("relapse", "claimed")
    repo.push()


@pytest.mark.parametrize("flags", [["--offline"], ["--clone"]])
def test_a_checkout_and_a_sparse_clone_give_each_entry_the_first_level_that_fits(github, run, flags):
    report = run("status", "--json", *flags).json
    levels = {entry["slug"]: entry["level"] for entry in report["entries"]}
    assert levels == {slug: slug.partition("-")[0] for slug in levels}
    assert report["counts"]["levels"] == COUNTS


@pytest.mark.parametrize("clone", [False, True])
def test_an_overview_counts_the_same_levels_and_names_the_relapses(github, clone):
    account = Account(given := Settings(clone=clone))
    with open_checkout(given, account) as location, open_workspace(given, location, account) as workspace:
        found = overview(workspace)
    assert found.levels == Counter(COUNTS)
    assert found.relapsed == ["claimed"]
    assert github.calls == []
