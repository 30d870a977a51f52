"""Who the user and the authors are."""

import pytest

from memory_backlog.git.people import identities


@pytest.fixture(autouse=True)
def nobody_is_logged_in(monkeypatch):
    for variable in ("USER", "LOGNAME", "USERNAME"):
        monkeypatch.setenv(variable, "")


def commit_as(repo, author):
    repo.git("commit", "--allow-empty", "--message=Work", f"--author={author}")


def test_the_user_is_found_in_gits_settings_and_the_environment(repo, monkeypatch):
    repo.git("config", "user.name", "Dana Müller")
    repo.git("config", "user.email", "dmueller+work@example.com")
    repo.git("config", "github.user", "dana-m")
    monkeypatch.setenv("USER", "dmu")
    assert identities(repo.root) >= {
        ("Dana Müller", ""),
        ("", "dmueller+work@example.com"),
        ("", "dana-m"),
        ("", "dmu"),
    }


def test_authors_are_read_from_the_commits(repo):
    commit_as(repo, "Sam <sam@example.com>")
    assert ("Sam", "sam@example.com") in identities(repo.root)


def test_without_git_there_are_no_authors(repo, monkeypatch):
    commit_as(repo, "Sam <sam@example.com>")
    monkeypatch.setenv("PATH", "")
    assert identities(repo.root) == set()
