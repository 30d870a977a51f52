import shlex
import time
from datetime import UTC, datetime

import pytest
from rich.cells import cell_len

from memory_backlog.guards import hits
from tests.backlog.rules import FAILING_GUARD, draft_each_level, write_guard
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
    repo.draft("held", status="promoted", promoted_in="Makefile")
    repo.write("Makefile", "")
    repo.draft("lost", status="promoted", promoted_in="gone.py")
    report = run("status", "--offline", "--json").json
    counts = {"total": 3, "pending": 0, "issue-open": 1, "promoted": 2, "wontfix": 0, "enforced": 1, "stale": 1}
    levels = {"guarded": 0, "cited": 1, "instructed": 0, "claimed": 0, "broken": 1, "open": 1, "declined": 0}
    assert report["counts"] == counts | {"levels": levels}
    assert report["entries"][2] == {
        "slug": "squash",
        "status": "issue-open",
        "level": "open",
        "relapsed": None,
        "hits": 0,
        "recipe": None,
        "draft": None,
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
    assert "1 of 3 rules held (33%)" in run("status", "--offline").out
    assert github.calls == []


def test_with_an_origin_that_is_not_on_github_it_shows_the_mirrors_and_says_so(repo, run):
    repo.git("remote", "set-url", "origin", "https://git.example.com/acme/widgets.git")
    repo.draft("squash")
    assert "origin is not on GitHub" in " ".join(run("status").out.split())
    assert run("status", "--json").json == run("status", "--json", "--offline").json
    assert "not on GitHub" in run("status", "--tracker", "github", code=2).err


def test_a_claim_is_enforced_in_json_but_is_not_shown_as_held(repo, run):
    repo.draft("squash", status="promoted", promoted_in="trust me")
    assert run("status", "--offline", "--json").json["counts"]["enforced"] == 1
    assert "0 of 1 rule held (0%)" in run("status", "--offline").out


def test_the_screen_goes_from_what_is_urgent_to_what_is_settled(repo, run):
    draft_each_level(repo, run)
    write_guard(repo, "alone")
    run("relapse", "instructed-line")
    for name in ("guarded", "alone", "alone", "deleted-since"):
        hits.record(repo.root / ".git/memory-backlog", {name: "deny"}, time.time())
    bar, waiting, work, busiest, alone, claimed = run("status", "--offline").out.split("\n\n")
    assert "9 of 18 rules held (50%)" in bar.splitlines()[0]
    assert waiting.startswith("Waiting for a person\n  instructed-line  relapsed on ")
    assert ["promote", "open-with-a-guard", "--guard"] in commands(waiting)
    assert ["guard", "test", "broken-guard"] in commands(waiting)
    assert [line.split()[0] for line in work.splitlines()] == ["Open", "Entry", "open", "open-with-a-guard"]
    assert [line.split() for line in busiest.splitlines()[1:]] == [["alone", "2"], ["guarded", "1"]]
    assert alone.splitlines()[1:] == ["  alone  Don't force-push."]
    assert claimed.splitlines()[1:] == ["  claimed  trust me"]


def test_guards_are_shown_even_with_no_mirrors(repo, run):
    write_guard(repo, "wrong", FAILING_GUARD)
    write_guard(repo, "unreadable", "message =")
    assert commands(run("status", "--offline").out) == [["guard", "test", "unreadable"], ["guard", "test", "wrong"]]


def test_an_entry_has_its_recipe_and_the_hits_of_its_guard(repo, entries):
    repo.draft("trailers", description="Never add Co-Authored-By lines to commit messages")
    for days_ago in (31, 1, 0):
        hits.record(repo.root / ".git/memory-backlog", {"trailers": "deny"}, time.time() - days_ago * 86400)
    entry = entries("--offline")["trailers"]
    assert entry["recipe"] == "no-co-author"
    assert entry["hits"] == 2


def test_a_terminal_gets_the_first_of_the_open_work_and_a_pipe_gets_all(repo, run, monkeypatch):
    for number in range(14):
        repo.draft(f"rule-{number}")
    repo.draft("urgent", priority="high")
    assert run("status", "--offline").out.count("pending") == 15
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = run("status", "--offline").out
    assert out.index("urgent") < out.index("rule-0")
    assert "and 3 more" in out


def test_what_waits_on_the_status_branch_names_the_branch(repo, github, run, tick, issue):
    repo.write(".memory-backlog.toml", 'status_branch = "memory-backlog/status"\n')
    repo.merge("new")
    github.repo.close(issue, closer=github.repo.pull())
    tick(clone=True)
    assert run("status").out.split("\n\n")[1].splitlines() == [
        "Waiting for a person",
        "  squash  promoted in #2; merge the branch memory-backlog/status",
        "  new  filed as #3; merge the branch memory-backlog/status",
    ]


def test_with_no_token_it_points_to_offline(repo, run, monkeypatch):
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", "acme/widgets")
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
    settled = run("status").out.partition("Settled automatically  `memory-backlog refile SLUG`")[2]
    assert [line.split()[:2] for line in settled.splitlines()[1:]] == [["b", "declined"], ["a", "promoted"]]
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
    repo.draft(
        "leak", name=GITHUB_TOKEN, status="promoted", promoted_in=f"docs/{GITHUB_TOKEN}.md", relapsed=GITHUB_TOKEN
    )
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


def test_open_work_suggests_what_to_make_in_the_words_of_triage(repo, run):
    repo.draft("a", description="Never add Co-Authored-By lines to commit messages")
    for slug, kind in {"b": "agent-hook", "c": "preference", "d": "test"}.items():
        repo.draft(slug, kind=kind)
    rows = run("status", "--offline").out.splitlines()[-4:]
    assert [row.rpartition("  ")[2] for row in rows] == ["guard: no-co-author", "guard", "instruction", "test"]


def test_a_guard_that_stands_alone_counts_as_a_rule_and_a_mirrors_second_guard_does_not(repo, run):
    for name in ("alone", "a", "a-2"):
        run("guard", "new", name, "--recipe", "no-force-push")
    assert "3 of 3 rules held" in run("status", "--offline").out
    repo.draft("a")
    run("guard", "new", "unfinished")
    assert "1 of 3 rules held" in run("status", "--offline").out
    assert run("status", "--offline", "--json").json["counts"]["total"] == 1
