"""What a person types into a verdict is published with no review, unless it is private."""

import pytest

from tests.support.repository import git

PRIVATE = "ask sam@corp-mail.io"


@pytest.mark.parametrize(
    "typed",
    [
        {"status": "wontfix", "wontfix_reason": PRIVATE},
        {"status": "promoted", "promoted_in": '"sam\\x40corp-mail.io"'},
        {"wontfix_reason": PRIVATE},
    ],
)
def test_a_typed_value_with_private_text_is_not_taken_up(repo, github, tick, typed):
    repo.merge("a", "b")
    repo.draft("a", **typed)
    result = tick(publish="push")
    assert "private text (email)" in result.notes[0].message
    assert [action.slug for action in result.actions] == ["b"]
    assert "corp-mail" not in repo.git("log", "--patch", "--all")


@pytest.mark.parametrize("status_branch", [None, "memory-backlog/status"])
def test_it_is_not_pushed_out_of_a_persons_own_commit_either(repo, github, tick, status_branch):
    repo.merge("a", "b")
    repo.draft("a", status="wontfix", wontfix_reason=PRIVATE)
    repo.commit()
    assert tick(publish="push", status_branch=status_branch).filed == 1
    assert "corp-mail" not in git(repo.remote, "log", "--patch", "--all")


def test_a_value_that_was_reviewed_holds_nothing_up(repo, github, tick):
    repo.merge("a", wontfix_reason=PRIVATE)
    assert tick(publish="push").filed == 1
    assert repo.values("a", on="main").issue == 1


def test_the_loops_own_reason_may_name_a_login_that_a_pattern_matches(repo, github, tick, issue):
    repo.write(".memory-backlog.toml", "[redaction]\npatterns = ['initech']\n")
    repo.push()
    github.repo.close(issue, "not_planned", by="lead-initech")
    tick(publish="push")
    assert repo.values("squash", on="main").status == "wontfix"


def test_private_text_typed_into_a_local_issue_is_not_committed(repo, tick):
    repo.merge("a")
    tick(tracker="local")
    path = repo.root / ".memory-backlog/issues/local-1.md"
    path.write_text(path.read_text().replace("state: open", "state: closed").replace("in: null", f"in: {PRIVATE}"))
    assert "fixed_in holds private text" in tick(tracker="local").problems[0].message
    assert "corp-mail" not in repo.git("log", "--patch")
