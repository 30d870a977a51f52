"""What on GitHub counts as a fix, and what happens when the token may not see something."""

import pytest

SHA = "0123456789" * 4


def hidden(*path, data):
    return {"data": {"repository": data}, "errors": [{"type": "FORBIDDEN", "path": ["repository", *path]}]}


def test_a_forks_commit_is_no_fix(github, tick, issue):
    github.repo.close(issue, closer=f"someone/widgets@{SHA}")
    assert [action.action for action in tick(cooldown=0).actions] == ["file"]


@pytest.mark.parametrize(("where", "promoted_in"), [("acme/tools", "acme/tools#2"), ("outsider/words", None)])
def test_a_pull_request_elsewhere_is_a_fix_only_if_it_has_our_owner(repo, github, tick, issue, where, promoted_in):
    github.repo.close(issue, closer=github.repo.pull(home=where))
    tick()
    assert repo.values("squash").promoted_in == promoted_in


def test_an_outsiders_mention_stays_out_of_the_next_issue(github, tick, issue):
    issue.mentions += [github.repo.pull(home="outsider/their-words"), github.repo.pull(home="acme/tools")]
    github.repo.close(issue)
    tick(cooldown=0)
    assert "their-words" not in github.repo.filed()[-1].body
    assert "acme/tools" in github.repo.filed()[-1].body


@pytest.mark.parametrize(
    ("pull", "promoted_in"), [({}, "#2"), ({"merged": False}, None), ({"home": "acme/tools"}, None)], ids=str
)
def test_a_linked_pull_request_is_a_fix_if_it_was_merged_here(repo, github, tick, issue, pull, promoted_in):
    issue.linked.append(github.repo.pull(**pull))
    github.repo.close(issue)
    tick()
    assert repo.values("squash").promoted_in == promoted_in


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 502},
        {"status": 403},
        {"status": "drop"},
        {"status": 200, "body": hidden("n1", data={"n1": None})},
        {"status": 200, "body": hidden(data=None)},
        {"status": 200, "body": hidden("n1", "timelineItems", "nodes", 0, data={"n1": {"timelineItems": None}})},
    ],
    ids=str,
)
def test_no_failure_to_read_mentions_stops_a_filing_or_status(repo, github, tick, run, issue, fault):
    github.repo.close(issue)
    repo.merge("new")
    github.fail("Mentions", times=99, **fault)
    result = tick(cooldown=0)
    assert result.filed == 2
    assert result.status == "ok"
    assert "squash" in run("status", "--json").out


@pytest.mark.parametrize("later", ["add", "pull"])
def test_an_issue_that_moved_out_of_sight_is_not_filed_again(github, tick, issue, later):
    issue.gone = "out of sight"
    getattr(github.repo, later)()
    result = tick()
    assert result.filed == 0
    assert "out of the token's sight" in result.notes[0].message


def test_an_issue_that_moved_behind_single_sign_on_stops_nothing_else(repo, github, tick, issue):
    issue.gone = "transferred"
    github.repo.add()
    repo.merge("new")
    github.fail("LookUp", 200, body=hidden("n1", data={"n1": None}))
    github.fail("GET /repos/other/place", 403)
    assert [action.slug for action in tick().actions] == ["new"]


def test_an_issue_out_of_sight_is_replaced_when_a_person_asks(repo, github, tick, issue):
    issue.gone = "out of sight"
    github.repo.add()
    repo.merge("squash", issue=1)
    assert tick().filed == 1


def test_a_number_past_the_newest_is_dangling(repo, github, tick):
    repo.merge("a", status="issue-open", issue=99)
    assert tick().filed == 1
