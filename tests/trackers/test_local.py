"""The whole life cycle with no account."""

import pytest

from memory_backlog.git.command import Git
from memory_backlog.trackers.local import LocalHost
from tests.support.repository import git

FORMAT_1 = """\
---
title: 'Memory backlog: Squash fixups'
state: closed
state_reason: not_planned
fixed_in: null
labels:
- hydraflow-find
- hydraflow-memory-backlog
created_at: '2026-01-01T09:00:00Z'
closed_at: '2026-01-02T09:00:00Z'
---

<!-- memory-backlog slug=squash attempt=1 kind=backlog -->
"""


@pytest.fixture(autouse=True)
def _no_remote(repo):
    repo.merge("squash")
    repo.git("remote", "remove", "origin")


def path(number):
    return f".memory-backlog/issues/local-{number}.md"


def edit(repo, number, old, new):
    repo.write(path(number), (repo.root / path(number)).read_text().replace(old, new, 1))


def test_strikes_escalation_and_a_verdict_by_editing_files(repo, tick):
    for number in (1, 2, 3):
        assert tick(cooldown=0).filed == 1
        edit(repo, number, "state: open", "state: Closed  # by me")
    assert tick(cooldown=0).escalated == 1
    edit(repo, 4, "state: open\nstate_reason: null\nfixed_in: null", "state: closed\nfixed_in: #57")
    assert tick().promoted == 1
    assert repo.values("squash") == ("promoted", "local-4", "#57", None)
    edit(repo, 4, "state: closed", "state: open")
    tick()
    assert repo.values("squash") == ("issue-open", "local-4", None, None)
    assert repo.is_clean


def test_the_tick_stamps_a_close_and_a_dry_run_does_not(repo, tick):
    tick()
    edit(repo, 1, "state: open", "state: closed")
    assert tick(dry_run=True).actions == []
    assert "closed_at: null" in (repo.root / path(1)).read_text()
    assert tick().actions == []
    assert "closed_at: '20" in git(repo.root, "show", f"HEAD:{path(1)}")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_issue_of_format_1_is_understood(repo, tick, newline):
    repo.write(path(1), FORMAT_1.replace("\n", newline))
    assert tick().wontfix == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("state: closed", "state: done", ':3: unknown state "done"'),
        ("not_planned", "later", ':4: unknown state_reason "later"'),
        ("'2026-01-02T09:00:00Z'", "Friday", ":10: closed_at is not a time"),
        ("---", "", ":1: no frontmatter"),
    ],
)
def test_an_unreadable_issue_is_named_and_nothing_is_written(repo, tick, old, new, cause):
    repo.write(path(1), FORMAT_1.replace(old, new, 1))
    result = tick()
    assert result.status == "failed"
    assert result.actions == []
    assert result.problems[0].message.startswith(path(1) + cause)


def test_with_nothing_published_it_runs_on_a_detached_head_and_again(repo, tick):
    repo.git("checkout", "--detach")
    assert [tick(publish="none").filed for _ in range(2)] == [1, 0]
    assert repo.git("diff", "--name-only").endswith("squash.md")


def test_it_is_never_a_fall_back(repo, tick):
    repo.git("remote", "add", "origin", "https://git.example.com/acme/widgets.git")
    with pytest.raises(ValueError, match="not on GitHub"):
        tick()


@pytest.mark.parametrize("linked", [".memory-backlog", ".memory-backlog/issues", path(1)])
def test_a_committed_link_out_of_the_repository_is_neither_read_nor_written(repo, tick, home, linked):
    outside = repo.write(home / path(1), FORMAT_1)
    (repo.root / linked).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / linked).symlink_to(home / linked)
    repo.commit()
    assert "link" in tick().problems[0].message
    assert outside.read_text() == FORMAT_1
    assert repo.is_clean


def test_a_persons_own_link_keeps_the_issues_out_of_the_repository(repo, tick, home):
    (repo.root / ".memory-backlog").symlink_to(home)
    assert tick().filed == 1
    assert (home / "issues/local-1.md").is_file()
    assert ".memory-backlog" not in repo.git("ls-files")


def test_commits_are_proved_by_git_alone(repo):
    merged = repo.git("rev-parse", "HEAD")
    elsewhere = repo.git("commit-tree", "-p", "HEAD", "-m", "Not merged", "HEAD^{tree}")
    asked = [merged[:8], elsewhere, "0" * 40, repo.git("rev-parse", "HEAD^{tree}")]
    assert LocalHost(Git(repo.root)).commits_on("main", asked) == {merged[:8]}
