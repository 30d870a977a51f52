"""Ticks that overlap on two machines."""

import pytest

from tests.support.fake_github import BOT

CREATE = r"POST .*/issues$"

pytestmark = pytest.mark.usefixtures("backlog")


@pytest.fixture
def backlog(repo):
    repo.merge("a", "b", "c")


def rival_files(github, slug):
    marker = f"<!-- memory-backlog slug={slug} attempt=1 kind=backlog -->"
    return github.repo.add(body=marker, labels=["hydraflow-memory-backlog"], author=BOT)


def test_a_tick_that_sees_a_rivals_issue_stops_filing(github, tick):
    github.fail(CREATE, then=lambda: rival_files(github, "c"))
    result = tick()
    assert result.status == "ok"
    assert result.filed == 1
    assert result.deferred == 2
    assert "another tick has just filed #2" in result.notes[0].message


def test_of_two_that_collide_the_lower_number_goes_on(github, tick):
    github.fail(CREATE, then=lambda: rival_files(github, "a"))
    assert tick().filed == 3


def test_of_two_that_collide_the_higher_number_stops_and_its_twin_is_closed_later(github, tick):
    github.fail("Newest", then=lambda: rival_files(github, "a"))
    assert tick().filed == 1
    assert tick().closed == 1
    assert [issue.number for issue in github.repo.filed("a") if issue.is_open] == [1]


def test_its_own_create_that_got_no_answer_is_no_rival(github, tick):
    github.fail(CREATE, 502, lands=True)
    assert tick().filed == 2


def test_a_persons_issue_with_our_label_is_no_rival(github, tick):
    github.fail(CREATE, then=lambda: github.repo.add(labels=["hydraflow-memory-backlog"]))
    assert tick().filed == 3
