"""Cloning, fetching and pushing over HTTP, against a server that misbehaves."""

from base64 import b64encode
from itertools import chain, repeat

import pytest

from memory_backlog.errors import Failure
from memory_backlog.git.command import Git
from memory_backlog.git.login import Login
from memory_backlog.retry import RetryPolicy
from tests.support.clock import Naps
from tests.support.transports import dripping, git_over_http


@pytest.fixture
def server(repo, github, monkeypatch):
    repo.merge("a")
    with git_over_http(repo.remote) as served:
        repo.git("remote", "set-url", "origin", served.url)
        monkeypatch.setenv("MEMORY_BACKLOG_GIT_URL", served.url)
        yield served


def failing(part, *statuses, afterwards=None):
    answers = chain(statuses, repeat(afterwards))
    return lambda path, password: next(answers) if part in path else None


@pytest.mark.parametrize("clone", [False, True], ids=["checkout", "clone"])
@pytest.mark.parametrize("step", ["=git-upload-pack", "/git-upload-pack", "=git-receive-pack", "/git-receive-pack"])
def test_a_transient_failure_is_tried_again(repo, server, tick, step, clone):
    server.refuse = failing(step, 502, 429)
    assert tick(clone=clone, publish="push").status == "ok"
    assert repo.values("a", on="main").issue == 1


def test_a_failed_download_of_a_clones_files_is_tried_again(server, tick):
    server.refuse = failing("/git-upload-pack", None, None, 503)
    assert tick(clone=True).filed == 1


@pytest.mark.parametrize("step", ["upload-pack", "receive-pack"])
def test_an_outage_is_blamed_on_neither_the_token_nor_the_branch(server, tick, step):
    server.refuse = failing(step, afterwards=503)
    [problem] = tick(clone=True).problems
    assert "the server failed" in problem.message
    assert "token" not in problem.message
    assert "status_branch" not in problem.message


def test_a_push_that_the_server_botched_is_tried_again(repo, github, tick, home):
    repo.merge("a")
    script = f"[ -e {home}/once ] || {{ touch {home}/once; echo fatal error in commit_refs; exit 1; }}"
    repo.hook("pre-receive", script, on_remote=True)
    assert tick(clone=True).status == "ok"


@pytest.mark.parametrize("status", [401, 403, 404])
@pytest.mark.parametrize("is_new", [True, False], ids=["new", "old"])
def test_only_a_new_token_is_given_time_to_spread(repo, server, monkeypatch, status, is_new):
    server.refuse, naps = failing("", afterwards=status), Naps(monkeypatch)
    git = Git(repo.root, RetryPolicy(sleep=naps), Login(server.url, lambda: "x" * 20, lambda: is_new))
    with pytest.raises(Failure, match="check the token's access"):
        git.online("ls-remote", "origin")
    assert any(naps) is is_new


@pytest.mark.parametrize("scope", ["", "{site}/.", "{url}."])
@pytest.mark.parametrize("is_included", [False, True], ids=["config", "includeIf"])
def test_our_token_beats_the_one_that_actions_checkout_left(repo, github, server, tick, home, scope, is_included):
    key = f"http.{scope.format(url=server.url, site=server.url.rpartition('/')[0])}extraheader"
    file = home / "credentials" if is_included else repo.root / ".git/config"
    repo.git("config", "--file", file, key, f"AUTHORIZATION: basic {b64encode(b'x:left-behind').decode()}")
    repo.git("config", "--add", "--global", "http.extraheader", "X-Proxy: let me through")
    repo.git("config", f"includeIf.gitdir:{repo.root}/.git.path", home / "credentials")
    assert tick(publish="push").status == "ok"
    assert {password for _, password, _ in server.requests} == {"", github.token}
    assert all(headers.get_all("X-Proxy") == ["let me through"] for *_, headers in server.requests)


def test_a_server_that_drips_is_given_up_on(repo):
    with dripping() as url, pytest.raises(Failure, match="did not finish"):
        Git(repo.root, RetryPolicy(timeout=0.03)).online("ls-remote", url)


def test_a_wait_for_a_server_that_drips_can_be_interrupted(repo):
    def stop(seconds):
        raise KeyboardInterrupt

    with dripping() as url, pytest.raises(KeyboardInterrupt):
        Git(repo.root, RetryPolicy(timeout=0.2, sleep=stop)).online("ls-remote", url)


def test_the_status_branchs_files_are_downloaded_together(repo, server, tick):
    repo.git("remote", "set-url", "origin", repo.remote)
    repo.merge(*[f"rule-{number}" for number in range(30)])
    tick(clone=True, status_branch="memory-backlog/status", max_issues_per_tick=40)
    server.requests.clear()
    tick(clone=True, status_branch="memory-backlog/status")
    assert sum(path.endswith("=git-upload-pack") and bool(login) for path, login, _ in server.requests) < 15
