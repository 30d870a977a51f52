import secrets
import socket

import pytest

from memory_backlog.errors import Failure
from memory_backlog.git.command import Git
from memory_backlog.git.login import Login
from memory_backlog.git.remote import clone_url, github_repo
from memory_backlog.retry import RetryPolicy


def test_the_token_goes_to_its_own_host_and_is_never_stored(repo, home):
    token = secrets.token_hex(10)
    git = Git(repo.root, login=Login("https://git.test/acme/widgets.git", lambda: token))
    repo.git("config", "credential.helper", "store")
    answer = git.output("credential", "fill", stdin=b"url=https://git.test/acme/other\n")
    assert f"password={token}" in answer.decode()
    git.output("credential", "approve", stdin=answer)
    assert list(home.iterdir()) == []
    with pytest.raises(Failure, match="prompts disabled"):
        git.output("credential", "fill", stdin=b"url=https://elsewhere.test/acme/widgets\n")


def test_an_error_shows_no_token(repo):
    token = secrets.token_hex(10)
    with pytest.raises(Failure) as raised:
        Git(repo.root, login=Login("https://git.test", lambda: token))("switch", token)
    assert "[token]" in str(raised.value)


def test_a_server_that_never_answers_is_given_up_on(repo):
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(Failure, match="did not finish"):
        Git(repo.root, RetryPolicy(0.03)).online("ls-remote", f"git://127.0.0.1:{silent.getsockname()[1]}/x")


def test_the_variables_of_an_enclosing_git_hook_are_ignored(repo, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(repo.remote))
    assert Git(repo.root)("rev-parse", "--is-bare-repository") == "false"


def test_a_missing_git_is_one_sentence(repo, home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(Failure, match="git is not installed"):
        Git(repo.root)("status")


@pytest.mark.parametrize(
    ("address", "repo"),
    [
        ("https://github.com/acme/wid.gets.git/", "acme/wid.gets"),
        ("https://someone@GitHub.com/acme/widgets", "acme/widgets"),
        ("git@github.com:acme/widgets.git", "acme/widgets"),
        ("ssh://git@ssh.github.com:443/acme/widgets.git", "acme/widgets"),
        ("git@git.corp.test:acme/widgets.git", "acme/widgets"),
        ("https://github.com.evil.test/acme/widgets", None),
        ("/srv/github.com/acme/widgets", None),
    ],
)
def test_which_remotes_are_githubs(address, repo):
    assert github_repo(address, "https://git.corp.test/api/v3") == repo


@pytest.mark.parametrize(
    ("api_url", "host"),
    [("https://api.github.com", "github.com"), ("https://api.corp.test/api/v3", "api.corp.test")],
)
def test_the_clone_address_follows_the_api(api_url, host):
    assert clone_url("acme/widgets", api_url, None) == f"https://{host}/acme/widgets.git"


def test_a_checkout_of_another_user_is_named_as_such(repo, github, tick, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert f"safe.directory {repo.root}" in tick().problems[0].message
