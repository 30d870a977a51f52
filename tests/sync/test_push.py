import pytest

from tests.support.repository import MIRRORS, git

CREATE = r"POST .*/issues$"
ASIDE = "memory-backlog/status"


@pytest.fixture(params=[{"clone": True}, {"publish": "push"}], ids=["clone", "checkout"])
def pushing(request, repo, github, tick):
    repo.merge("a", "b")
    return lambda **more: tick(**request.param, **more)


def test_a_push_that_loses_a_race_is_redone_and_a_persons_verdict_wins(repo, github, pushing):
    teammate = repo.another_checkout()
    teammate.draft("a", status="wontfix", wontfix_reason="no")
    teammate.draft("b", body="Sharper.\n")
    github.fail(CREATE, then=teammate.push)
    assert pushing().status == "ok"
    assert [repo.state(slug, on="main") for slug in "ab"] == [("wontfix", None), ("issue-open", 2)]
    assert [action.action for action in pushing().actions] == ["close", "refresh"]
    assert repo.is_clean


def test_a_refused_push_names_the_remedy_and_is_made_up_for_later(repo, github, pushing):
    protection = repo.protect_main()
    assert "status_branch" in pushing().problems[0].message
    protection.unlink()
    repo.another_checkout().merge("c")
    assert pushing().filed == 1
    assert [repo.state(slug, on="main")[1] for slug in "abc"] == [1, 2, 3]


def test_the_status_branch_moves_only_when_it_must(repo, github, pushing):
    def tick_moves_it(**more):
        before = git(repo.remote, "for-each-ref", f"refs/heads/{ASIDE}")
        assert pushing(status_branch=ASIDE, **more).status == "ok"
        return git(repo.remote, "for-each-ref", f"refs/heads/{ASIDE}") != before

    teammate = repo.another_checkout()
    assert [tick_moves_it(max_issues_per_tick=1) for _ in range(3)] == [True, True, False]
    assert [repo.state("a", on=branch) for branch in (ASIDE, "main")] == [("issue-open", 1), ("pending", None)]
    assert pushing(status_branch=ASIDE).notes[0].message.endswith(f"/acme/widgets/compare/main...{ASIDE}")

    teammate.merge("a", body="An edit that still merges.\n")
    assert not tick_moves_it()
    teammate.merge("a", description="An edit next to the status")
    assert tick_moves_it()

    teammate.git("pull", "--quiet", "--no-rebase", "--no-ff", "--no-edit", "origin", ASIDE)
    teammate.push()
    assert not tick_moves_it()
    assert pushing(status_branch=ASIDE).notes == []


def test_a_persons_unpushed_commit_stays_unpushed(repo, github, tick):
    repo.merge("a")
    repo.write("private.txt", "x")
    repo.commit()
    assert tick(publish="push").status == "ok"
    assert repo.state("a", on="main") == ("issue-open", 1)
    assert "private.txt" not in git(repo.remote, "ls-tree", "main")
    assert (repo.root / "private.txt").exists()
    assert tick(publish="push").actions == []


def test_catching_up_keeps_a_verdict_typed_into_the_checkout(repo, github, tick):
    repo.merge("a")
    repo.another_checkout().merge("a", body="Sharper.\n")
    repo.draft("a", status="wontfix", wontfix_reason="no")
    assert tick(publish="push").filed == 0
    assert repo.state("a", on="main") == ("wontfix", None)
    assert "Sharper." in repo.path("a").read_text()
    assert repo.is_clean


def test_a_clone_follows_the_repositorys_own_branch_and_folder(repo, github, tick):
    repo.write(".memory-backlog.toml", 'branch = "next"\nmirror_dir = "rules [new]"\n')
    repo.push()
    repo.git("mv", MIRRORS, "rules [new]")
    repo.write("rules [new]/a.md", "---\nname: A\n---\n")
    repo.commit()
    repo.git("push", "--quiet", "origin", "HEAD:next")
    assert tick(clone=True).filed == 1
    assert "issue: 1" in git(repo.remote, "show", "next:rules [new]/a.md")


def test_local_issues_are_pushed_from_a_clone(repo, tick):
    repo.merge("a")
    assert [tick(clone=True, tracker="local").filed for _ in range(2)] == [1, 0]
    assert repo.state("a", on="main") == ("issue-open", "local-1")


@pytest.mark.parametrize("closer", [None, "0123456789" * 4], ids=["its issue", "its verdict"])
def test_a_verdict_typed_into_the_checkout_beats_what_another_tick_pushed(repo, github, tick, closer):
    repo.merge("a")
    tick(clone=True)
    github.repo.close(github.repo.tickets[1], closer=closer)
    tick(clone=True)
    repo.draft("a", status="wontfix", wontfix_reason="no")
    tick(publish="push")
    assert repo.values("a", on="main") == ("wontfix", 1, None, "no")


def test_of_two_peoples_verdicts_the_pushed_one_stays_and_the_other_is_told(repo, github, tick):
    repo.merge("a")
    repo.another_checkout().merge("a", status="promoted", promoted_in="review")
    repo.draft("a", status="wontfix", wontfix_reason="no")
    assert "your wontfix gave way" in tick(publish="push").notes[0].message
    assert repo.state("a", on="main") == repo.state("a") == ("promoted", None)


def test_a_dry_run_plans_as_if_it_had_caught_up(repo, github, tick):
    repo.merge("changed", "removed")
    teammate = repo.another_checkout()
    teammate.path("removed").unlink()
    teammate.merge("changed", "new", body="Sharper.\n")
    planned = [action.slug for action in tick(dry_run=True, publish="push").actions]
    assert planned == [action.slug for action in tick(publish="push").actions] == ["changed", "new"]


def test_an_unmerged_verdict_is_taken_back_when_its_issue_is_reopened(repo, github, pushing):
    pushing(status_branch=ASIDE)
    github.repo.close(github.repo.tickets[1], closer=github.repo.pull())
    pushing(status_branch=ASIDE)
    assert repo.state("a", on=ASIDE) == ("promoted", 1)
    github.repo.reopen(github.repo.tickets[1])
    pushing(status_branch=ASIDE)
    assert repo.state("a", on=ASIDE) == ("issue-open", 1)


def test_an_unmerged_verdict_is_counted_once(repo, github, pushing):
    pushing(status_branch=ASIDE)
    github.repo.close(github.repo.tickets[1], closer=github.repo.pull())
    assert pushing(status_branch=ASIDE).promoted == 1
    assert pushing(status_branch=ASIDE).actions == []


def test_a_status_branch_that_people_have_overtaken_is_emptied(repo, github, pushing):
    pushing(status_branch=ASIDE)
    repo.another_checkout().merge("a", "b", status="wontfix", wontfix_reason="no")
    pushing(status_branch=ASIDE)
    assert git(repo.remote, "diff", "main", ASIDE) == ""
