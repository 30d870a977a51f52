"""Who counts as a person of a repository."""

import pytest

from memory_backlog.git.people import find_people


@pytest.fixture(autouse=True)
def nobody_is_logged_in(monkeypatch):
    for variable in ("USER", "LOGNAME", "USERNAME"):
        monkeypatch.setenv(variable, "root")


def commit_as(repo, author):
    repo.git("commit", "--allow-empty", "--message=Work", f"--author={author}")


def test_the_user_is_found_in_gits_settings_and_the_environment(repo, monkeypatch):
    repo.git("config", "user.name", "Dana Müller")
    repo.git("config", "user.email", "dmueller+work@example.com")
    repo.git("config", "github.user", "dana-m")
    monkeypatch.setenv("USER", "dmu")
    assert find_people(repo.root) == {"Dana", "Müller", "dmueller", "dana-m", "dmu"}


def test_an_authors_login_is_read_from_a_no_reply_address(repo):
    commit_as(repo, "Sam <583231+sam-codes@users.noreply.github.com>")
    assert find_people(repo.root) == {"Sam", "sam-codes"}


def test_a_shared_mailbox_is_no_login(repo):
    commit_as(repo, "Sam <hello@example.com>")
    assert find_people(repo.root) == {"Sam"}


def test_a_person_who_hides_their_address_is_still_a_person(repo):
    commit_as(repo, "Sam <noreply@example.com>")
    assert find_people(repo.root) == {"Sam"}


@pytest.mark.parametrize(
    "author",
    [
        "github-actions[bot] <41898282+github-actions[bot]@users.noreply.github.com>",
        "Widgets Release Bot <releases@example.com>",
        "memory-backlog <noreply@memory-backlog.invalid>",
        "Claude <noreply@example.com>",
        "Your Name <you@example.com>",
        "root <root@localhost>",
    ],
)
def test_bots_and_default_accounts_are_nobody(repo, author):
    commit_as(repo, author)
    assert find_people(repo.root) == set()


def test_without_git_there_are_no_authors(repo, monkeypatch):
    commit_as(repo, "Sam <sam@example.com>")
    monkeypatch.setenv("PATH", "")
    assert find_people(repo.root) == set()
