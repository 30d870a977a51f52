import sys

import pytest

from memory_backlog.cli.main import run_command
from tests.support.repository import MIRRORS

KEYS = "repo status filed escalated promoted wontfix closed deferred skipped actions notes problems"


def test_json_is_one_line_with_every_key(repo, github, run):
    repo.merge("a")
    ran = run("tick", "--json")
    assert ran.out.count("\n") == 1
    assert " ".join(ran.json) == KEYS
    assert ran.json["actions"] == [{"slug": "a", "action": "file", "issue": 1, "reason": "it has no issue"}]


def test_people_get_links_reasons_and_no_escape_codes(repo, github, run):
    repo.draft("bad", status="maybe")
    repo.merge("a")
    repo.draft("red\x1b[31m")
    assert "would file" in run("tick", "--dry-run", code=1).out
    assert run("tick", code=1).out.splitlines() == [
        "filed     a https://github.test/acme/widgets/issues/1",
        f"note      {MIRRORS}/red\\x1b[31m.md: skipped: it is not committed yet (commit it, and have it reviewed)",
        f'problem   {MIRRORS}/bad.md:5: unknown status "maybe" (use pending, issue-open, promoted or wontfix)',
        "git       committed 'chore(memory-backlog): update 1 entry'; push it",
        "partial   acme/widgets: 1 filed, 1 skipped",
    ]


def test_many_skips_for_one_reason_are_one_line(repo, github, run):
    for slug in "abcdefg":
        repo.draft(slug)
    assert run("tick").out.startswith("note      a, b, c, d, e and 2 more: skipped: it is not committed yet")


def test_an_actions_job_gets_a_summary_in_which_names_stay_text(repo, github, run, home, monkeypatch):
    repo.merge("<img>")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(home / "summary.md"))
    run("tick")
    assert "- file `<img>` [#1](https://github.test/acme/widgets/issues/1)" in (home / "summary.md").read_text()


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_the_summary_has_a_chart_of_the_levels(repo, github, run, home, monkeypatch, flags):
    repo.merge("a")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(home / "summary.md"))
    run("tick", *flags)
    assert '```mermaid\npie showData\n    "open" : 1\n```' in (home / "summary.md").read_text()


def test_a_link_between_memories_leads_to_a_merged_mirror_only(repo, github, run):
    repo.merge("merged", status="wontfix", wontfix_reason="no")
    repo.merge("a", name="A", body="See [[merged]] and [[unreviewed]].\n")
    repo.draft("unreviewed")
    run("tick")
    [issue] = github.repo.filed()
    assert f"/{MIRRORS}/merged.md) and [[unreviewed]]." in issue.body


def test_the_repository_is_taken_from_origin(repo, github, run, monkeypatch):
    monkeypatch.delenv("MEMORY_BACKLOG_REPO")
    repo.git("config", f"url.{repo.remote}.insteadOf", "git@github.com:acme/widgets.git")
    repo.git("remote", "set-url", "origin", "git@github.com:acme/widgets.git")
    assert run("-C", repo.root / "docs", "tick", "--json").json["repo"] == "acme/widgets"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["tick"], "not in a git repository"),
        (["tick", "--clone"], "MEMORY_BACKLOG_REPO"),
        (["tock"], "No such command"),
    ],
)
def test_wrong_usage_exits_2_with_a_sentence(run, home, monkeypatch, arguments, said):
    monkeypatch.chdir(home)
    assert said in run(*arguments, code=2).err


def test_the_version(run):
    assert run("--version").out.startswith("memory-backlog 1.")


def test_the_flag_for_the_folder_beats_the_environment(repo, github, run, home, monkeypatch):
    repo.merge("a")
    monkeypatch.setenv("MEMORY_BACKLOG_DIRECTORY", str(home))
    assert run("-C", repo.root, "tick", "--json").json["filed"] == 1


def test_settings_that_break_midway_stop_the_filing_and_the_result_is_reported(repo, github, run):
    repo.merge("a", "b")
    github.fail("POST .*/issues$", then=lambda: repo.write(".memory-backlog.toml", "enabeld = false"))
    result = run("tick", "--json", code=1).json
    assert result["filed"] == 1
    assert "did you mean enabled?" in result["problems"][0]["message"]
    assert repo.state("a") == ("issue-open", 1)


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_closed_stream_stops_no_tick(repo, github, monkeypatch, capsys, stream):
    repo.merge("a")
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert run_command(["tick"]) == 0
        getattr(sys, stream).close()
    assert len(github.repo.filed()) == 1
    assert ("standard output is closed" in capsys.readouterr().err) == (stream == "stdout")


def test_a_settings_file_that_links_out_of_the_repository_is_refused(repo, github, run):
    (repo.root / ".memory-backlog.toml").symlink_to("/dev/zero")
    repo.push()
    assert "committed link" in run("tick", code=2).err
