"""The loop from outside: real git, the fake GitHub, and the public API. `planning` has the tests of each rule."""

import json

import pytest

import memory_backlog
from tests.support.fake_github import PAUSE
from tests.support.repository import MIRRORS, mirror

FIND, BACKLOG, STUCK = "hydraflow-find", "hydraflow-memory-backlog", "hydraflow-memory-backlog-stuck"
CREATE = r"POST .*/issues$"


def did(result):
    return [(action.slug, action.action) for action in result.actions]


def test_the_public_api_is_four_names():
    assert sorted(memory_backlog.__all__) == ["MemoryBacklogLoop", "Settings", "TickResult", "redact"]
    assert all(getattr(memory_backlog, name) for name in memory_backlog.__all__)
    assert memory_backlog.redact("See /home/sam/notes.") == "See ~/notes."
    assert not hasattr(memory_backlog, "Tracker")


def test_a_pending_entry_is_filed_recorded_and_committed(repo, github, tick):
    repo.merge("squash")
    result = tick()
    [issue] = github.repo.filed()
    assert result.status == "ok"
    assert result.filed == 1
    assert result.repo == "acme/widgets"
    assert issue.title == "Memory backlog: Squash fixups"
    assert issue.labels == [FIND, BACKLOG]
    assert f"https://github.test/acme/widgets/blob/main/{MIRRORS}/squash.md" in issue.body
    assert github.repo.labels == {FIND, BACKLOG, PAUSE}
    assert repo.path("squash").read_text() == mirror(status="issue-open", issue=1)
    assert repo.git("log", "-1", "--format=%an: %s") == "memory-backlog: chore(memory-backlog): update 1 entry"
    assert repo.is_clean


def test_a_quiet_tick_makes_one_request_for_each_hundred_issues(repo, github, tick):
    for _ in range(150):
        github.repo.add()
    repo.merge(*(f"rule-{n}" for n in range(101)))
    repo.merge("imported", status="promoted", issue=99_999, promoted_in="review")
    assert tick(max_issues_per_tick=400).filed == 101
    github.calls.clear()
    assert tick().actions == []
    assert github.calls == ["query Opening", "query NextPage"]


def test_a_dry_run_lists_what_the_tick_then_does(repo, github, tick, issue):
    github.repo.close(issue, closer=github.repo.pull())
    repo.merge("a", "b", "c")
    github.calls.clear()
    planned = tick(dry_run=True, max_issues_per_tick=2)
    assert github.writes == []
    assert repo.is_clean
    done = tick(max_issues_per_tick=2)
    assert did(planned) == did(done) == [("squash", "promote"), ("a", "file"), ("b", "file")]
    assert planned.deferred == done.deferred == 1


def test_three_strikes_escalate_with_no_commit_ever_kept(repo, github, tick):
    repo.merge("squash")
    for _ in range(4):
        tick(escalation_assignees="@lead")
        repo.git("reset", "--hard", "origin/main")
        github.repo.filed()[-1].mentions.append(github.repo.pull())
        github.repo.close(github.repo.filed()[-1])
        github.repo.pass_time()
    escalation = github.repo.filed()[3]
    assert escalation.title == "HITL: memory backlog squash unresolved after 3"
    assert escalation.labels == [BACKLOG, STUCK, "hitl-escalation"]
    assert escalation.assignees == ["lead"]
    assert "#5: closed as completed" in escalation.body
    assert "mentioned by merged #6" in escalation.body


def test_an_escalation_is_filed_even_if_its_assignee_is_refused(repo, github, tick, issue):
    github.repo.close(issue)
    result = tick(max_strikes=1, cooldown=0, escalation_assignees="ghost")
    assert result.escalated == 1
    assert "escalation_assignees" in result.problems[0].message


def test_a_verdict_in_the_mirror_closes_the_issue_and_is_not_read_back_as_a_persons(repo, github, tick, issue):
    github.login = issue.author = "maintainer"
    repo.merge("squash", status="wontfix", issue=1, wontfix_reason="ask @octocat")
    assert tick().closed == 1
    assert issue.reason == "not_planned"
    assert len(issue.comments) == 1
    assert "`ask @octocat`" in issue.comments[0]
    repo.merge("squash")
    assert did(tick()) == [("squash", "file")]


def test_a_changed_rule_is_refreshed_around_what_people_wrote(repo, github, tick, issue):
    issue.body = f"On it.\r\n\r\n{issue.body}\r\nSee the wiki."
    repo.merge("squash", status="issue-open", issue=1, body="Rebase first.\n")
    assert did(tick()) == [("squash", "refresh")]
    assert issue.body.startswith("On it.")
    assert issue.body.endswith("See the wiki.")
    assert "Rebase first." in issue.body
    assert "Fold fixup" not in issue.body
    assert tick().actions == []


def test_a_renamed_mirror_keeps_its_strikes(repo, github, tick, issue):
    github.repo.close(issue)
    tick(cooldown=0)
    github.repo.close(github.repo.filed()[-1])
    repo.git("mv", repo.path("squash"), repo.path("fixups"))
    repo.push()
    tick(cooldown=0)
    github.repo.close(github.repo.filed()[-1])
    assert did(tick(cooldown=0)) == [("fixups", "escalate")]
    assert len(github.repo.filed("fixups")) == 4


@pytest.mark.parametrize(("fate", "expected"), [("deleted", 2), ("transferred", 1)])
def test_an_issue_that_left_the_repository(repo, tick, issue, fate, expected):
    issue.gone = fate
    tick()
    assert repo.state("squash") == ("issue-open", expected)


def test_an_issue_that_lost_its_labels_and_its_record_is_still_found(repo, github, tick):
    github.repo.may_label = False
    repo.merge("a", "b")
    first = tick()
    assert first.status == "partial"
    assert first.filed == 1
    assert first.deferred == 1
    repo.git("reset", "--hard", "origin/main")
    assert did(tick()) == [("a", "record"), ("b", "file")]


def test_a_broken_mirror_is_named_and_stops_no_other(repo, github, tick):
    repo.draft("bad", status="maybe")
    repo.merge("good")
    result = tick()
    assert result.status == "partial"
    assert result.filed == 1
    assert result.problems[0].message.startswith('bad.md:5: unknown status "maybe"')


def test_a_credential_is_neither_filed_nor_committed_nor_printed(repo, github, tick, issue, capsys):
    token = "ghp_" + github.token + "Zq7" * 5 + "x"
    repo.merge("leaky", body=f"Log in with {token}.\n")
    repo.draft("squash", status="wontfix", issue=1, wontfix_reason=token)
    result = tick(publish="push")
    assert len(result.problems) == 2
    assert result.actions == []
    assert repo.state("squash", on="main") == ("issue-open", 1)
    assert token not in json.dumps(result.to_dict()) + capsys.readouterr().err


def test_every_decision_is_logged_with_its_slug_and_reason(repo, github, tick, issue, capsys):
    github.repo.close(issue)
    repo.merge("a", "b")
    repo.draft("unreviewed")
    capsys.readouterr()
    tick(max_issues_per_tick=1)
    *decisions, last = map(json.loads, capsys.readouterr().err.splitlines())
    expected = {("skip", "unreviewed"), ("wait", "squash"), ("file", "a"), ("defer", "b")}
    assert {(event["event"], event["slug"]) for event in decisions if event["reason"]} == expected
    assert last["event"] == "tick"
    assert last["status"] == "ok"


def test_a_repository_without_mirrors_says_so(repo, github, tick):
    result = tick(mirror_dir="elsewhere")
    assert result.status == "no-mirror-dir"
    assert "init" in result.notes[0].message


class TestTheKillSwitch:
    def test_the_callback_comes_before_anything_that_could_fail(self, home, monkeypatch, tick):
        monkeypatch.chdir(home)
        asked = []
        assert tick(enabled_cb=asked.append).status == "disabled"
        assert asked == ["memory_backlog"]

    def test_the_pause_file_comes_before_the_setting_and_that_before_any_request(self, repo, github, tick):
        repo.write(".memory-backlog.toml", "enabled = false\n")
        assert tick().status == "config_disabled"
        repo.write(".git/memory-backlog/pause", "")
        assert tick().status == "disabled"
        assert github.calls == []

    @pytest.mark.parametrize("switch", ["callback", "file", "setting", "issue"])
    def test_it_stops_a_running_tick_which_records_what_it_filed(self, repo, github, tick, switch):
        repo.merge("a", "b")
        stopped = []
        throw = {
            "callback": lambda: stopped.append(True),
            "file": lambda: repo.write(".git/memory-backlog/pause", ""),
            "setting": lambda: repo.write(".memory-backlog.toml", "enabled = false"),
            "issue": lambda: github.repo.add(labels=[PAUSE]),
        }
        github.fail(CREATE, then=throw[switch])
        result = tick(enabled_cb=lambda _: not stopped, publish="push")
        assert result.status == ("config_disabled" if switch == "setting" else "disabled")
        assert len(github.repo.filed()) == 1
        assert result.deferred == 1
        assert repo.state("a", on="main") == ("issue-open", 1)

    def test_it_ends_a_wait_for_a_rate_limit(self, repo, github, tick):
        repo.merge("a")
        github.fail(CREATE, 429, headers={"Retry-After": 100}, then=lambda: repo.write(".git/memory-backlog/pause", ""))
        assert tick(nap=lambda _: None).status == "disabled"

    def test_a_switch_that_cannot_be_read_lets_nothing_through(self, repo, github, tick):
        repo.merge("a")
        github.fail("Pauses", 502, times=99)
        assert tick().status == "partial"
        assert github.writes == []

    def test_a_checkout_that_pushes_obeys_a_setting_merged_elsewhere(self, repo, github, tick):
        teammate = repo.another_checkout()
        teammate.write(".memory-backlog.toml", "enabled = false\n")
        teammate.merge("a")
        assert tick(publish="push").status == "config_disabled"
        assert github.writes == []
