"""Only reviewed text is filed, and only our own changes are committed."""

import re

import pytest

from tests.support.repository import MIRRORS, mirror


def skips(result):
    return {note.path.removeprefix(f"{MIRRORS}/"): note.message for note in result.notes}


def test_each_way_of_being_out_of_step_waits_and_says_why(repo, github, tick):
    repo.merge("fine", "edited", "behind", "declined")
    repo.another_checkout().merge("behind", body="Sharper.\n")
    repo.draft("unpushed")
    repo.commit()
    repo.draft("untracked")
    repo.draft("edited", body="Half a thought")
    repo.draft("declined", status="wontfix", wontfix_reason="no")
    result = tick()
    assert [action.slug for action in result.actions] == ["fine"]
    reasons = {"untracked": "not committed", "edited": "uncommitted changes", "unpushed": "not on the remote"}
    reasons |= {"behind": "(pull)", "declined": "wontfix here and pending on the remote"}
    assert [slug for slug, reason in reasons.items() if reason not in skips(result)[f"{slug}.md"]] == []
    assert repo.git("show", "--name-only", "--format=").split() == [f"{MIRRORS}/declined.md", f"{MIRRORS}/fine.md"]


def test_what_a_person_staged_stays_staged(repo, github, tick):
    repo.merge("a")
    repo.git("add", repo.write("work.txt", "x"))
    tick()
    assert repo.git("status", "--porcelain") == "A  work.txt"


def test_a_checkout_with_windows_line_ends_is_in_step(repo, github, tick):
    repo.merge("a")
    repo.git("config", "core.autocrlf", "true")
    repo.path("a").unlink()
    repo.git("checkout", ".")
    assert tick().filed == 1
    assert repo.path("a").read_bytes() == mirror(status="issue-open", issue=1).replace("\n", "\r\n").encode()
    assert tick().status == "ok"
    assert repo.is_clean


def test_any_file_name_is_committed_and_closes_no_issue(repo, github, tick):
    repo.merge("fix #1", "*", ':"\uaddc\uce59', "fixes")
    repo.draft("not-ours")
    assert tick(publish="push").filed == 4
    assert not re.search(r"#\d|fixes:? \d", repo.git("log", "-1", "--format=%B"))
    assert repo.git("status", "--porcelain") == f"?? {MIRRORS}/not-ours.md"


@pytest.mark.parametrize(
    ("arrange", "said"),
    [
        (lambda repo: repo.git("checkout", "-b", "feature"), "on feature, not on main"),
        (lambda repo: repo.git("checkout", "--detach"), "detached head"),
        (lambda repo: repo.write(".git/MERGE_HEAD", ""), "middle of a merge"),
    ],
)
def test_a_checkout_in_no_state_for_a_tick_allows_only_a_dry_run(repo, github, tick, arrange, said):
    repo.merge("a")
    arrange(repo)
    assert said in tick().problems[0].message
    assert tick(dry_run=True).filed == 1
    assert github.writes == []


def test_a_remote_that_cannot_be_fetched_stops_the_tick(repo, github, tick):
    repo.merge("a")
    repo.git("remote", "set-url", "origin", repo.root / "nowhere")
    assert tick().status == "failed"
    assert github.writes == []


def test_the_author_is_the_settings_else_gits_own(repo, github, tick):
    repo.merge("a", "b")
    repo.git("config", "user.name", "Checkout owner")
    tick(max_issues_per_tick=1)
    tick(git_user_name="Night shift", git_user_email="night@example.com")
    authors = repo.git("log", "-2", "--format=%an <%ae>").splitlines()
    assert authors == ["Night shift <night@example.com>", "Checkout owner <noreply@memory-backlog.invalid>"]


def test_a_staged_edit_and_a_change_of_line_ends_are_a_persons_changes(repo, github, tick):
    repo.merge("staged", "converted")
    repo.git("add", repo.draft("staged", body="Only in the index.\n"))
    repo.draft("staged")
    repo.write(repo.path("converted"), mirror().replace("\n", "\r\n"))
    assert tick().skipped == 2
    assert github.writes == []
