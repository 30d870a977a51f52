"""After any fault nothing is duplicated or lost, no strike is counted, and the next tick finishes the work."""

import errno
import json
import threading
import time

import pytest

from tests.support.clock import Naps

CREATE = r"POST .*/issues$"


@pytest.fixture(autouse=True)
def _two_entries(repo):
    repo.merge("a", "b")


def assert_finished(repo, github):
    assert sorted(issue.body.split()[2:4] for issue in github.repo.filed()) == [
        ["slug=a", "attempt=1"],
        ["slug=b", "attempt=1"],
    ]
    assert {repo.state(slug) for slug in "ab"} == {("issue-open", 1), ("issue-open", 2)}
    assert repo.is_clean


@pytest.mark.parametrize("lands", [True, False])
@pytest.mark.parametrize("status", [502, 307, "drop"])
def test_a_create_with_no_clear_answer_is_not_sent_again(repo, github, tick, status, lands):
    github.fail(CREATE, status, lands=lands)
    assert tick().status == "partial"
    assert len(github.repo.filed("a")) == lands
    assert tick().status == "ok"
    assert_finished(repo, github)


def test_a_create_that_timed_out_is_not_sent_again(repo, github_on_a_socket, tick):
    answered = threading.Event()
    github_on_a_socket.fail(CREATE, then=lambda: answered.wait(10))
    assert "did not answer in time" in tick(timeout=1).problems[0].message
    answered.set()
    tick()
    assert_finished(repo, github_on_a_socket)


def test_a_refused_create_gives_its_place_to_the_next(github, tick):
    github.fail(CREATE, 422)
    result = tick(max_issues_per_tick=1)
    assert result.filed == 1
    assert len(result.problems) == 1
    assert result.deferred == 0


def test_a_tracker_that_is_down_is_not_asked_for_every_entry(repo, github, tick):
    repo.merge("c", "d", "e")
    github.fail(CREATE, 500, times=99)
    result = tick()
    assert len(result.problems) == 3
    assert result.deferred == 2


def test_reads_are_retried(github, tick):
    github.fail("Opening", 503, times=2)
    github.fail("Opening", "drop")
    github.fail("Opening", 200, body={"errors": [{"message": "Something went wrong"}]})
    assert tick().filed == 2


def test_a_listing_that_fails_on_its_second_page_writes_nothing(repo, github, tick):
    for _ in range(101):
        github.repo.add(labels=["hydraflow-memory-backlog"])
    github.fail("NextPage", 502, times=99)
    assert tick().status == "failed"
    assert github.writes == []
    assert repo.is_clean


@pytest.mark.parametrize("call", [CREATE, "Opening"])
def test_a_short_rate_limit_is_waited_out(repo, github, tick, monkeypatch, call):
    waits = Naps(monkeypatch)
    github.fail(call, 403, headers={"Retry-After": 30})
    assert tick(nap=waits).status == "ok"
    assert sum(waits) == pytest.approx(30, abs=1)
    assert_finished(repo, github)


@pytest.mark.parametrize(
    ("call", "status", "how"),
    [
        (CREATE, 429, {"headers": {"Retry-After": 900}}),
        (CREATE, 403, {"headers": {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 9000}}),
        (CREATE, 403, {"body": {"message": "You have exceeded a secondary rate limit"}}),
        ("Newest", 200, {"body": {"errors": [{"type": "RATE_LIMITED"}]}}),
    ],
    ids=["retry-after", "reset", "bare", "graphql"],
)
def test_a_long_rate_limit_ends_the_tick_with_its_work_committed(repo, github, tick, call, status, how):
    github.fail(call, status, after=1, **how)
    result = tick(max_wait=30)
    assert "rate limit" in result.problems[0].message
    assert result.filed == 1
    assert repo.is_clean
    tick()
    assert_finished(repo, github)


def test_a_renamed_repository_is_written_to_under_its_new_name(repo, github, tick):
    github.rename(github.repo, "acme/gadgets")
    assert tick().status == "ok"
    assert_finished(repo, github)


def test_a_close_that_fails_halfway_is_finished_with_one_comment(repo, github, tick):
    tick()
    repo.merge("a", status="promoted", issue=1, promoted_in="review")
    github.fail("PATCH", 502)
    assert [tick().closed, tick().closed] == [0, 1]
    assert len(github.repo.tickets[1].comments) == 1


@pytest.mark.parametrize(("call", "closed"), [("comments", 1), ("PATCH", 0)])
def test_a_locked_issue_holds_up_nothing_else(repo, github, tick, call, closed):
    tick(max_issues_per_tick=1)
    repo.merge("a", status="promoted", issue=1, promoted_in="review")
    github.fail(call, 403, body={"message": "The issue is locked"})
    result = tick()
    assert result.closed == closed
    assert result.filed == 1


def test_an_issue_that_a_person_reopens_during_the_tick_is_not_closed(repo, github, tick):
    tick()
    repo.merge("a", status="promoted", issue=1, promoted_in="review")
    issue = github.repo.tickets[1]
    github.fail("comments", then=lambda: (github.repo.close(issue), github.repo.reopen(issue)))
    assert tick().closed == 0
    assert issue.is_open


def test_a_closer_out_of_the_tokens_sight_is_no_strike(github, tick):
    tick()
    github.repo.close(github.repo.tickets[1], closer="hidden")
    github.repo.close(github.repo.tickets[2])
    result = tick(cooldown=0)
    assert [action.slug for action in result.actions] == ["b"]
    assert "may not see what closed #1" in result.notes[0].message


def test_a_killed_tick_is_finished_by_the_next(repo, github_on_a_socket, tick, start):
    github_on_a_socket.fail(CREATE, after=1, then=lambda: process.kill())
    process = start("tick")
    assert process.wait(30) < 0
    tick()
    assert_finished(repo, github_on_a_socket)


def test_a_full_disk_loses_nothing(repo, github, tick, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert "No space left" in tick().problems[0].message
    assert repo.is_clean
    tick()
    assert_finished(repo, github)


def test_a_person_who_edits_a_status_during_the_tick_wins(repo, github, tick):
    github.fail(CREATE, then=lambda: repo.draft("a", status="wontfix", wontfix_reason="no"))
    tick()
    assert repo.state("a") == ("wontfix", None)


def test_a_second_tick_in_the_checkout_is_busy(repo, github, tick):
    second = []
    github.fail(CREATE, then=lambda: second.append(tick().status))
    tick()
    assert second == ["busy"]
    assert_finished(repo, github)


def test_a_tick_on_another_machine_at_the_same_time_makes_no_twin(repo, github, tick):
    github.fail(CREATE, then=lambda: tick(clone=True, publish="none"))
    assert tick().filed == 1
    tick()
    assert_finished(repo, github)


@pytest.mark.parametrize(
    ("trouble", "remedy"),
    [
        (lambda github: setattr(github, "token", "revoked"), "set a valid token"),
        (lambda github: github.repos.clear(), "check repo"),
        (lambda github: setattr(github.repo, "has_issues", False), "switch them on"),
        (lambda github: setattr(github.repo, "is_archived", True), "unarchive it"),
        (lambda github: github.fail("", "drop", times=99), "check the network"),
        (lambda github: github.fail("", 200, body="<html>Log in</html>", times=99), "check api_url"),
        (lambda github: github.fail("", 403, body={"message": f"Not for {github.token}"}), "give the token"),
    ],
)
def test_trouble_gets_one_sentence_with_its_remedy_and_no_token(github, tick, trouble, remedy):
    token = github.token
    trouble(github)
    result = tick()
    [problem] = result.problems
    assert result.status == "failed"
    assert remedy in problem.message
    assert token not in json.dumps(result.to_dict())
