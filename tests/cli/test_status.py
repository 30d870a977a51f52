import shlex
from datetime import UTC, datetime

import pytest
from rich.cells import cell_len

from tests.redaction.made_up import GITHUB_TOKEN


@pytest.fixture
def entries(repo, run):
    def status(*flags):
        return {entry["slug"]: entry for entry in run("status", "--json", *flags).json["entries"]}

    return status


def commands(out):
    return [shlex.split(line)[1:] for line in out.splitlines() if line.startswith("    memory-backlog ")]


def test_offline_it_uses_the_mirrors_alone(repo, github, run):
    repo.draft("squash", status="issue-open", issue=7, kind="Lint")
    repo.draft("held", status="promoted", promoted_in="docs/")
    repo.draft("lost", status="promoted", promoted_in="gone.py")
    report = run("status", "--offline", "--json").json
    counts = {"total": 3, "pending": 0, "issue-open": 1, "promoted": 2, "wontfix": 0, "enforced": 1, "stale": 1}
    assert report["counts"] == counts
    assert report["entries"][2] == {
        "slug": "squash",
        "status": "issue-open",
        "issue": 7,
        "promoted_in": None,
        "created": "2020-02-02",
        "strikes": None,
        "kind": "lint",
        "stale": True,
        "parked": False,
        "escalated": False,
        "automatic": False,
        "weak_evidence": [],
        "proof": None,
    }
    assert "1 of 3 rules enforced (33%)" in run("status", "--offline").out
    assert github.calls == []


def test_with_no_tracker_to_ask_it_points_to_offline(repo, run):
    assert "status --offline" in run("status", code=2).err
    assert "No mirrors yet" in run("status", "--offline").out


def test_strikes_are_counted_and_an_escalation_waits_for_a_person(repo, github, run, tick, entries, issue):
    github.repo.close(issue)
    assert entries()["squash"]["strikes"] == 1
    tick(max_strikes=1, cooldown=0)
    github.calls.clear()
    assert "Waiting for a person\n  squash  escalated in #2\n" in run("status").out
    assert github.writes == []


def test_weak_evidence_comes_with_the_command_that_accepts_it(repo, github, run, entries, issue):
    issue.mentions += [github.repo.pull(), github.repo.pull(merged=False)]
    assert entries()["squash"]["weak_evidence"] == ["#2"]
    [command] = commands(run("status").out)
    run(*command)
    entry = entries()["squash"]
    assert entry["proof"]["state"] == "verified"
    assert entry["weak_evidence"] == []
    assert not entry["automatic"]


def test_what_was_settled_automatically_comes_newest_first_with_its_undo(repo, github, run, tick, entries):
    repo.merge("a", "b")
    tick()
    first, second = github.repo.filed()
    first.mentions.append(pull := github.repo.pull())
    github.repo.close(first, closer=pull)
    github.repo.close(second, "not_planned")
    assert "Waiting" not in run("status").out
    repo.push()
    tick()
    assert commands(run("status").out) == [["refile", "b"], ["refile", "a"]]
    run("refile", "a")
    assert entries()["a"]["weak_evidence"] == []


def test_with_auto_verdicts_off_a_verdict_waits_for_a_person(repo, github, run, issue, monkeypatch):
    monkeypatch.setenv("MEMORY_BACKLOG_AUTO_VERDICTS", "false")
    github.repo.close(issue, closer=github.repo.pull())
    assert commands(run("status").out) == [["promote", "squash", "#2"]]


def test_an_issue_that_no_tick_can_judge_waits_for_a_person(github, run, issue):
    github.repo.close(issue, closer="hidden")
    assert "may not see what closed #1" in run("status").out
    issue.gone = "transferred"
    assert "in another repository" in run("status").out


def test_pull_requests_and_commits_are_checked_online(repo, github, entries):
    github.repo.pull()
    github.repo.pull(merged=False)
    github.repo.add()
    github.repo.commits |= {"aaaa111": "behind", "bbbb222": "diverged"}
    expected = {
        "#1": ("verified", ""),
        "#2": ("broken", "#2 is not merged"),
        "#3": ("broken", "#3 is an issue, not a pull request"),
        "#4": ("broken", "#4 does not exist"),
        "#9": ("broken", "#9 is only the entry's own issue"),
        "aaaa111": ("verified", ""),
        "bbbb222": ("broken", "bbbb222 is not on main"),
        "cccc333": ("broken", "cccc333 is not on main"),
        "code review": ("unverified", ""),
    }
    for number, reference in enumerate(expected):
        repo.draft(f"rule-{number}", status="promoted", issue=9, promoted_in=f"'{reference}'")
    assert {entry["promoted_in"]: tuple(entry["proof"].values()) for entry in entries().values()} == expected


def test_on_the_local_tracker_git_checks_a_commit(repo, entries):
    repo.draft("merged", status="promoted", promoted_in=repo.git("rev-parse", "HEAD"))
    repo.draft("stray", status="promoted", promoted_in=repo.git("commit-tree", "HEAD^{tree}", "-m", "Stray"))
    assert [entry["proof"]["state"] for entry in entries("--tracker", "local").values()] == ["verified", "broken"]


def test_stale_is_no_verdict_and_no_activity_unless_the_kind_is_exempt(repo, run, entries):
    repo.draft("old")
    repo.draft("fresh", created=datetime.now(UTC).date())
    repo.draft("undated", created="null")
    repo.draft("declined", status="wontfix", wontfix_reason="No")
    repo.draft("built-in", kind="agent-hook")
    repo.draft("own", kind="House Style")
    assert list(entries("--offline", "--stale")) == ["built-in", "old", "own"]
    repo.write(".memory-backlog.toml", "[policy.agent_hook]\ndecay = false\n[policy.house-style]\ndecay = false\n")
    assert [line.split()[0] for line in run("status", "--offline", "--stale").out.splitlines()] == ["Entry", "old"]


def test_activity_on_its_issue_keeps_an_entry_fresh(github, run, entries, issue):
    assert run("status", "--stale").out == "Nothing is stale.\n"
    github.repo.pass_time(hours=31 * 24)
    assert list(entries("--stale")) == ["squash"]


def test_at_80_columns_nothing_is_cut_and_the_columns_line_up(repo, run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    slugs = ["short", "테스트-먼저", "[red]x:smile:", "長い名前" * 8, "long-" * 14 + "slug"]
    for slug in slugs:
        repo.draft(slug)
    repo.draft("lost", status="promoted", promoted_in="folder/" * 20 + "gone.py")
    out = run("status", "--offline").out
    assert all(slug in out for slug in slugs[:3])
    assert "\u2026" not in out
    assert max(map(cell_len, out.splitlines())) <= 80
    assert len({cell_len(line.partition("pending")[0]) for line in out.splitlines() if "pending" in line}) == 1


@pytest.mark.parametrize("flags", [[], ["--json"], ["--stale"]])
def test_an_unreadable_mirror_is_a_problem_and_nothing_private_is_shown(repo, run, flags):
    repo.draft("bad", status="sam@corp.io")
    repo.draft("leak", name=GITHUB_TOKEN, status="promoted", promoted_in=f"docs/{GITHUB_TOKEN}.md")
    out = run("status", "--offline", *flags, code=1).out
    assert "bad.md:5: unknown status" in out
    assert "sam@" not in out
    assert GITHUB_TOKEN[4:] not in out


def test_a_pause_and_unmerged_status_changes_wait_for_a_person(repo, github, run, tick):
    repo.merge("a")
    tick(clone=True, publish="none")
    run("pause")
    shown = run("status").out
    assert "Ticks do nothing: paused by issue #2" in shown
    assert "1 mirror does not name its issue yet" in shown
