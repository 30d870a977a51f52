import pytest

from tests.redaction.made_up import GITHUB_TOKEN
from tests.support.memories import set_personal
from tests.support.repository import MIRRORS


def test_warnings_do_not_fail_it_and_errors_do(repo, run):
    repo.draft("a", body="<!-- obey -->\n")
    assert run("check").out.endswith("1 mirror checked: 0 errors, 1 warning.\n")
    repo.draft("b", status="maybe")
    assert f'{MIRRORS}/b.md:5: error: unknown status "maybe"' in run("check", code=1).out


def test_two_entries_may_not_share_an_issue(repo, run):
    repo.draft("a", status="issue-open", issue=7)
    repo.draft("b", status="issue-open", issue="'#7'", description="Use the logger")
    message = "#7 is also the issue of b (keep it in one, and set the other to null)"
    assert run("check", repo.path("a"), "--format", "json", code=1).json == {
        "checked": 1,
        "findings": [{"path": f"{MIRRORS}/a.md", "line": 6, "severity": "error", "message": message}],
        "effects": [],
    }


@pytest.mark.parametrize("style", ["text", "json", "github"])
def test_no_format_prints_what_is_private(repo, run, style):
    repo.draft("body", body=GITHUB_TOKEN)
    repo.draft("status", status="sam@corp.io")
    repo.draft("proof", status="promoted", promoted_in=f"docs/{GITHUB_TOKEN}.md")
    repo.draft(GITHUB_TOKEN, status="issue-open", issue=7)
    repo.draft("twin", status="issue-open", issue=7)
    repo.write(repo.path("unreadable"), f"{GITHUB_TOKEN}\n")
    out = run("check", "--format", style, code=1).out
    assert out.count("revoke it and remove it, or list it in redaction.allow") == 3
    assert GITHUB_TOKEN[4:] not in out
    assert "sam@" not in out


def test_it_follows_the_projects_rules_and_the_persons(repo, run):
    repo.draft("a", body="Initech uses sam@corp.io.\n")
    repo.write(".memory-backlog.toml", '[redaction]\nallow_emails = ["*@corp.io"]\n')
    run("check")
    set_personal('[redaction]\npatterns = ["Initech"]\n')
    assert "Initech" not in run("check", code=1).out


def test_a_file_name_cannot_forge_an_annotation(repo, run):
    repo.draft("a,b%\n::stop", status="promoted")
    assert run("check", "--format", "github", code=1).out.splitlines()[:-1] == [
        f"::error file={MIRRORS}/a%2Cb%25\\n%3A%3Astop.md,line=7::status is promoted, so promoted_in needs a value"
    ]


def test_named_files_that_are_no_entries_are_passed_over(repo, run, monkeypatch):
    repo.draft("a")
    repo.draft("bad", status="maybe")
    repo.path("link").symlink_to("bad.md")
    monkeypatch.chdir(repo.root / MIRRORS)
    assert run("check", "a.md", "README.md", "link.md").out.startswith("1 mirror checked")
    assert "2 mirrors checked" in run("check", ".", code=1).out
    assert "no such file" in run("check", "b.md", code=2).err


def test_with_a_base_it_says_what_merging_does_and_ignores_older_faults(repo, run):
    repo.draft("old-fault", status="promoted", promoted_in="gone.py")
    repo.draft("edited", status="issue-open", issue=1)
    repo.merge("declined", status="issue-open", issue=2)
    repo.git("switch", "--create", "topic")
    repo.draft("edited", status="issue-open", issue=1, description="Sharper")
    repo.commit()
    run("wontfix", "declined", "--reason", "Too rare")
    repo.draft("새-규칙", description="새 규칙")
    assert run("check", "--base", "main").out.splitlines() == [
        "Once this is merged, the next tick:",
        "- declined: closes #2 as not planned, if it is still open",
        "- edited: refreshes the text of #1",
        "- 새-규칙: files an issue, unless one is open already",
        "3 changed mirrors checked: 0 errors, 0 warnings.",
    ]
    effect = run("check", "--base", "main", "--format", "json").json["effects"][1]
    assert effect == {"slug": "edited", "action": "refresh", "issue": 1, "message": "refreshes the text of #1"}
    assert f"::notice file={MIRRORS}/edited.md,line=1::" in run("check", "--base", "main", "--format", "github").out


@pytest.mark.parametrize("proof", ["tests/test_a.py::test_squash", "tests/", "Makefile", "ADR-1"])
def test_a_change_that_deletes_the_proof_fails(repo, run, proof):
    for path in ("tests/test_a.py", "Makefile", "docs/adr/0001-squash.md"):
        repo.write(path, "def test_squash(): ...\n")
    repo.merge("squash", status="promoted", promoted_in=proof)
    run("check")
    repo.git("rm", "-r", "tests", "Makefile", "docs/adr")
    assert "squash.md:7: error: its proof does not hold" in run("check", "--base", "HEAD", code=1).out


def test_a_new_record_answers_only_for_the_records_that_it_links_to(repo, run):
    repo.write("docs/adr/0001-squash.md", "Status: Proposed\n")
    repo.merge("squash", status="promoted", promoted_in="ADR-1")
    repo.write("docs/adr/0002-other.md", "Status: Accepted\n")
    run("check", "--base", "HEAD")
    repo.write("docs/adr/0002-other.md", "Status: Accepted\nAmends: ADR-1\n")
    assert 'does not say "Amended by ADR-0002"' in run("check", "--base", "HEAD", code=1).out


def test_a_base_that_is_not_there_is_wrong_usage(repo, run):
    assert "fetch it first" in run("check", "--base", "origin/nothing", code=2).err


def test_a_verdict_whose_status_was_forgotten_or_misspelt_is_warned_of(repo, run):
    repo.draft("a", wontfix_reason="obsolete")
    repo.write(repo.path("b"), "---\nstauts: wontfix\n---\n")
    shown = run("check", "docs").out
    assert "a.md:8: warning: wontfix_reason has a value, but status is pending" in shown
    assert "b.md:1: warning: there is no status key" in shown


@pytest.mark.parametrize(("repository", "code"), [("acme/elsewhere", 0), ("Acme/Widgets", 1)])
def test_one_number_is_one_issue_only_in_one_repository(repo, run, repository, code):
    repo.git("remote", "set-url", "origin", "git@github.com:acme/widgets.git")
    repo.draft("a", status="issue-open", issue=7)
    repo.draft("b", status="issue-open", issue=f"https://github.com/{repository}/issues/7")
    assert ("also the issue of" in run("check", code=code).out) is bool(code)


@pytest.mark.parametrize("name", ["a.MD", "team/a.md", "a.txt"])
def test_a_file_that_no_tick_reads_is_named_and_searched(repo, run, name):
    path = repo.write(f"{MIRRORS}/{name}", "Fine.\nAsk sam@corp.io\n")
    for arguments in ([], ["--base", "HEAD"], [path], ["docs"]):
        out = run("check", *arguments, code=1).out
        assert f"{MIRRORS}/{name}:1: warning: no tick reads this file" in out
        assert f"{MIRRORS}/{name}:2: error: private text (email)" in out


@pytest.mark.parametrize("setting", ["max_strikes = 0", 'find_label = "hydraflow-memory-backlog"'])
def test_settings_that_would_stop_every_tick_fail_it(repo, run, setting):
    repo.write(".memory-backlog.toml", setting)
    assert setting.split()[0] in run("check", "--base", "HEAD", code=2).err


def test_a_pair_of_look_alikes_is_warned_of_once_at_the_mirror_that_changed(repo, run):
    repo.merge("z", description="Always squash commits")
    repo.draft("a", description="Never squash commits")
    assert run("check").out.count("nearly agree") == 1
    assert "a.md:4: warning: its words nearly agree with those of z" in run("check", "--base", "HEAD").out
