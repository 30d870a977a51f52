import os
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.clock import Naps


@pytest.fixture(scope="module")
def key():
    made = rsa.generate_private_key(65537, 2048)
    return made.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()


@pytest.fixture
def no_token(repo, github, monkeypatch):
    repo.merge("a")
    monkeypatch.delenv("GITHUB_TOKEN")


def test_the_github_cli_is_asked_for_this_hosts_token(no_token, github, tick, home, monkeypatch):
    script = home / "gh"
    script.write_text(f'#!/bin/sh\n[ "$*" = "auth token --hostname 127.0.0.1" ] && echo {github.token}\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{home}{os.pathsep}{os.environ['PATH']}")
    assert tick().filed == 1
    script.write_text("#!/bin/sh\nexit 1\n")
    with pytest.raises(ValueError, match="no GitHub token"):
        tick()


def test_an_apps_token_is_made_once_and_renewed_when_it_expires(no_token, repo, github, tick, key, home):
    assert tick(app_id=1, app_private_key=key.replace("\n", "\\n")).filed == 1
    assert len(github.app_tokens) == 1
    github.token_lifetime = timedelta(0)
    (home / "key.pem").write_text(key)
    assert tick(app_id=1, app_private_key=str(home / "key.pem")).status == "ok"
    assert len(github.app_tokens) > 2


def test_an_app_covers_all_of_its_installation_but_the_archived(no_token, github, run, key, monkeypatch):
    github.add_repo("acme/gadgets")
    github.add_repo("acme/attic").is_archived = True
    monkeypatch.delenv("MEMORY_BACKLOG_REPO")
    monkeypatch.setenv("MEMORY_BACKLOG_APP_ID", "1")
    monkeypatch.setenv("MEMORY_BACKLOG_APP_PRIVATE_KEY", key)
    run("tick", "--clone", "--publish", "none")
    assert {name: len(repo.filed()) for name, repo in github.repos.items()} == {
        "acme/widgets": 1,
        "acme/gadgets": 1,
        "acme/attic": 0,
    }


def test_a_bad_key_is_not_quoted(no_token, tick, key):
    with pytest.raises(ValueError, match="app_private_key must be") as raised:
        tick(app_id=1, app_private_key=key[:200])
    assert key[40:60] not in str(raised.value)


def test_an_enterprise_server_is_reached_under_its_prefix(repo, github, tick):
    repo.merge("a")
    assert tick(api_url=f"{github.url}/api/v3/").filed == 1


@pytest.fixture
def app(no_token, key, monkeypatch):
    monkeypatch.setenv("MEMORY_BACKLOG_APP_ID", "1")
    monkeypatch.setenv("MEMORY_BACKLOG_APP_PRIVATE_KEY", key)


def test_an_installation_that_refuses_is_named_and_stops_no_other(app, github, run, monkeypatch):
    monkeypatch.delenv("MEMORY_BACKLOG_REPO")
    github.installations.insert(0, {"id": 6, "account": {"login": "walled"}})
    github.fail("installations/6/", 403, body={"message": "Not on the allow list"})
    said = run("tick", "--clone", code=1).out
    assert len(github.repo.filed()) == 1
    assert "Not on the allow list" in said
    assert said.endswith("failed: walled\n")


@pytest.mark.parametrize("call", ["Opening", r"POST .*/issues$"])
def test_a_new_token_gets_time_to_spread(app, github, tick, monkeypatch, call):
    github.fail(call, 401, times=3)
    assert tick(nap=Naps(monkeypatch)).status == "ok"
    assert len(github.repo.filed()) == 1


def test_a_token_that_is_no_longer_new_is_simply_rejected(app, github, tick, monkeypatch):
    github.fail(r"POST .*/issues$", 401, times=99)
    assert "rejected the credentials" in tick(nap=Naps(monkeypatch)).problems[0].message


def test_doctor_fails_for_an_app_that_may_only_read_issues(app, github, run):
    run("doctor")
    github.installations[0]["permissions"]["issues"] = "read"
    assert "Issues: read and write" in " ".join(run("doctor", code=1).out.split())
