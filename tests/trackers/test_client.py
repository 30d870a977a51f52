"""Waiting, trying again and giving up, against a GitHub that misbehaves."""

import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest
from github import Auth

from memory_backlog.planning.tracker import TrackerError
from memory_backlog.retry import RetryPolicy
from memory_backlog.trackers.client import Access, Client
from memory_backlog.trackers.github import GitHubTracker
from tests.support.clock import Naps
from tests.support.fake_github import REPO
from tests.support.transports import dripping, raw_server
from tests.support.values import LABELS

CREATE = r"POST .*/issues$"


def client_of(url, token="made-up", **limits):
    return Client(Access(Auth.Token(token)), url, RetryPolicy(**limits))


@pytest.fixture
def naps(monkeypatch):
    return Naps(monkeypatch)


@pytest.fixture
def tracker(github, naps):
    return GitHubTracker(client_of(github.url, github.token, sleep=naps), REPO, LABELS)


@pytest.mark.parametrize("heaviest", [60, 20, 7, 1])
def test_a_listing_or_a_batch_that_is_too_heavy_is_read_in_smaller_parts(github, tracker, heaviest):
    numbers = [github.repo.add(labels=[LABELS.backlog]).number for _ in range(70)]
    github.heaviest_query = heaviest
    assert [issue.id for issue in tracker.labelled()] == numbers
    assert [issue.id for issue in tracker.look_up(numbers)] == numbers


def test_pages_grow_again_after_a_bad_stretch(github, tracker):
    for _ in range(500):
        github.repo.add(labels=[LABELS.backlog])
    github.fail("Opening", 200, times=4, body={"errors": [{"type": "RESOURCE_LIMITS_EXCEEDED"}]})
    assert len(tracker.labelled()) == 500
    assert len(github.calls) < 50


@pytest.mark.parametrize("status", [403, 404, 422, 429, 500, 503])
def test_retry_after_is_obeyed_whatever_the_status_is(github, tracker, naps, status):
    github.fail("Opening", status, headers={"Retry-After": 40})
    assert tracker.labelled() == []
    assert sum(naps) == pytest.approx(40, abs=2)


def test_retry_after_may_be_a_date(github, tracker, naps):
    github.fail("Opening", 503, headers={"Retry-After": formatdate(time.time() + 100, usegmt=True)})
    tracker.labelled()
    assert sum(naps) == pytest.approx(100, abs=10)


def test_a_retry_after_beyond_max_wait_is_not_cut_short(github, tracker):
    github.fail("Opening", 503, headers={"Retry-After": 900})
    for _ in range(2):
        with pytest.raises(TrackerError):
            tracker.labelled()
    assert len(github.calls) == 1


def test_a_create_that_failed_with_retry_after_is_not_sent_again_and_the_next_one_waits(repo, github, tick, naps):
    repo.merge("a", "b")
    github.fail(CREATE, 503, lands=True, headers={"Retry-After": 40})
    assert tick(nap=naps).status == "partial"
    assert len(github.repo.filed("a")) == 1
    assert len(github.repo.filed("b")) == 1
    assert sum(naps) == pytest.approx(40, abs=5)


@pytest.mark.parametrize(
    "answer",
    [b"", b'HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{"data": ', b'HTTP/1.0 200 OK\r\n\r\n{"data": '],
    ids=["nothing", "short of its length", "with no length"],
)
def test_an_answer_that_is_cut_off_is_called_that(answer):
    with raw_server(lambda connection: connection.sendall(answer)) as url, pytest.raises(TrackerError, match="cut off"):
        client_of(url, max_wait=0).get("/")


def test_a_server_that_drips_is_given_up_on_also_off_the_main_thread():
    with dripping() as url, ThreadPoolExecutor(1) as thread, pytest.raises(TrackerError, match="in time"):
        thread.submit(client_of(url, timeout=1, max_wait=0).get, "/").result()


def test_a_wait_for_a_server_that_drips_can_be_interrupted():
    def stop(seconds):
        raise KeyboardInterrupt

    with dripping() as url, pytest.raises(KeyboardInterrupt):
        client_of(url, timeout=0.1, max_wait=0, sleep=stop).get("/")


def test_commits_are_proved_many_at_a_time(github, tracker):
    shas = [f"a{number:039x}" for number in range(150)]
    github.repo.commits = {shas[0]: "behind", shas[1]: "diverged", shas[2]: "ahead", shas[149]: "identical"}
    assert tracker.commits_on("main", shas) == {shas[0], shas[149]}
    assert len(github.calls) == 2
