import shlex
import sys
from datetime import UTC, datetime

import pytest

from tests.support.memories import edit, remember, set_personal
from tests.support.repository import MIRRORS

SLUG = "feedback-squash"


@pytest.fixture
def states(repo, run):
    def mirror(*arguments, code=0):
        return [row["state"] for row in run("mirror", "--json", *arguments, code=code).json["memories"]]

    return mirror


@pytest.fixture
def mirrored(repo, states):
    remember()
    assert states() == ["created"]
    return repo.path(SLUG)


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("memory_backlog.cli.mirror.terminal_to_ask_on", lambda as_json: sys.stderr)


def test_a_memory_becomes_a_redacted_mirror_that_passes_check(repo, run):
    path = remember(name="Ask sam@corp.io", body="See /home/sam/notes.\n")
    remember("user_role.md", kind="user")
    [row] = run("mirror", "--json").json["memories"]
    assert row == {
        "memory": str(path),
        "state": "created",
        "mirror": f"{MIRRORS}/{SLUG}.md",
        "redacted": ["email", "home folder"],
        "message": f"mirrored feedback_squash.md to {MIRRORS}/{SLUG}.md (redacted: email, home folder)",
    }
    text = repo.path(SLUG).read_text()
    assert text.endswith(f"created: '{datetime.now(UTC).date()}'\n---\n\nSee ~/notes.\n")
    run("check")


def test_with_no_memories_it_says_where_it_looked(repo, run):
    assert "/.claude/projects/" in run("mirror").out


def test_check_reports_drift_and_writes_nothing(repo, states):
    remember()
    assert states("--check", code=1) == ["new"]
    assert repo.is_clean
    assert not (repo.root / ".git/memory-backlog").exists()
    states()
    assert states("--check") == ["unchanged"]
    remember(body="Sharper.\n")
    assert states("--check", code=1) == ["changed"]


def test_a_reviewers_edit_is_left_alone_until_forced(mirrored, states):
    edit(mirrored, "Fold", "Meld")
    assert states() == ["unchanged"]
    remember(body="Sharper.\n")
    assert states(code=1) == ["conflict"]
    assert "Meld" in mirrored.read_text()
    assert states("feedback_squash.md", "--force") == ["updated"]
    assert "Sharper." in mirrored.read_text()


def test_what_a_reviewer_took_out_of_source_stays_out(mirrored, states):
    edit(mirrored, "feedback_squash.md", "private.md")
    remember(body="Sharper.\n")
    assert states() == ["updated"]
    assert "source: private.md" in mirrored.read_text()


@pytest.mark.parametrize(("flags", "then"), [(["--as", "mine"], "unchanged"), (["--skip"], "skipped")])
def test_a_teammates_mirror_of_the_same_name_is_never_overwritten(repo, states, flags, then):
    theirs = repo.draft(SLUG).read_text()
    path = remember()
    assert states(code=1) == ["conflict"]
    states(path, *flags)
    assert states("--check") == [then]
    assert repo.path(SLUG).read_text() == theirs


def test_the_command_in_a_message_works_for_a_memory_from_elsewhere(repo, home, run):
    repo.draft(SLUG)
    folder = remember(folder=home / "old notes").parent
    command = run("mirror", "--from", folder, code=1).out.split("`")[1]
    assert "updated" in run(*shlex.split(command)[1:], "--force").out


def test_a_fresh_clone_takes_up_its_own_mirrors(repo, mirrored, states):
    (repo.root / ".git/memory-backlog/ledger.json").unlink()
    assert states() == ["unchanged"]
    remember(body="Sharper.\n")
    assert states() == ["updated"]


def test_an_older_mirror_on_another_branch_is_no_conflict(repo, mirrored, states):
    older = mirrored.read_text()
    remember(body="Second.\n")
    states()
    mirrored.write_text(older)
    remember(body="Third.\n")
    assert states() == ["updated"]


def test_a_missing_mirror_is_reported_until_restored_or_forgotten(mirrored, states):
    mirrored.unlink()
    assert states() == states("--check", code=1) == ["missing"]
    assert states("feedback_squash.md") == ["created"]
    mirrored.unlink()
    states("feedback_squash.md", "--skip")
    assert states("--check") == ["skipped"]
    assert states("feedback_squash.md") == ["created"]


def test_a_restored_mirror_keeps_the_verdict_that_was_committed(repo, run, mirrored, states):
    run("promote", SLUG, "#7")
    repo.commit()
    mirrored.unlink()
    assert states("feedback_squash.md") == ["created"]
    assert repo.is_clean


def test_a_renamed_mirror_is_followed(repo, mirrored, states):
    mirrored.rename(repo.path("tidy-history"))
    remember(body="Sharper.\n")
    assert states() == ["updated"]
    assert "Sharper." in repo.path("tidy-history").read_text()
    assert not mirrored.exists()


def test_a_deleted_memory_leaves_its_mirror(mirrored, states):
    remember().unlink()
    assert states("--check") == []
    assert mirrored.exists()


def test_an_agents_committed_memory_is_one_memory_in_every_worktree(repo, home, states, monkeypatch):
    remember(folder=repo.root / ".claude/agent-memory/reviewer")
    states()
    repo.commit()
    repo.git("worktree", "add", home / "tree")
    monkeypatch.chdir(home / "tree")
    remember(folder=home / "tree/.claude/agent-memory/reviewer", body="Sharper.\n")
    assert states() == ["updated"]
    assert repo.is_clean


def test_a_private_file_name_waits_for_a_slug(repo, run, states):
    set_personal('[redaction]\npatterns = ["(?i)initech"]\n')
    path = remember("feedback_initech_tone.md", body="Initech complained.\n")
    assert states() == states(path, code=1) == ["needs-slug"]
    assert "choose another" in run("mirror", path, "--as", "initech", code=2).err
    assert states(path, "--as", "tone") == ["created"]
    assert "initech" not in repo.path("tone").read_text().lower()


def test_one_memory_that_fails_does_not_stop_the_others(repo, home, states):
    remember("feedback_a.md", b"caf\xe9")
    remember("feedback_b.md", "word " * (2**20 // 5))
    repo.path("feedback-c").symlink_to(home / "target.md")
    repo.draft("feedback-d", status="maybe")
    for name in "cde":
        remember(f"feedback_{name}.md")
    assert states(code=1) == [*["failed"] * 4, "created"]
    assert not (home / "target.md").exists()


def test_on_a_terminal_each_new_mirror_is_shown_and_asked_about(repo, run, states, terminal):
    for name in "abcd":
        remember(f"feedback_{name}.md", body="Ask sam@corp.io\x1b[2J\n")
    shown = run("mirror", stdin="what\nA\nskip\nl\n\n").err
    assert shown.count("| Ask [redacted email]\\x1b[2J") == 4
    assert states("--yes") == ["unchanged", "skipped", "created", "created"]


def test_quitting_leaves_the_rest_for_later(repo, run, states, terminal):
    for name in "abc":
        remember(f"feedback_{name}.md")
    assert "2 of 3" in run("mirror", stdin="y\nq\n").err
    assert states("--check", code=1) == ["unchanged", "new", "new"]


def test_answers_given_before_an_interruption_are_kept(repo, run, states, terminal):
    remember("feedback_a.md")
    remember("feedback_b.md")
    run("mirror", stdin="s\n", code=130)
    assert states("--check", code=1) == ["skipped", "new"]


def test_a_memory_that_changes_while_a_person_reads_is_shown_again(repo, run, terminal, monkeypatch):
    def accept(case, place):
        seen.append(case.text)
        remember(body="Changed meanwhile.\n")
        return "accept"

    seen = []
    monkeypatch.setattr("memory_backlog.cli.mirror_questions._ask", accept)
    remember()
    run("mirror")
    assert seen[1:] == [repo.path(SLUG).read_text()]


def test_wrong_usage_is_explained(repo, run, mirrored):
    remember("twice.md")
    remember("twice.md", folder=repo.root / ".claude/agent-memory/reviewer")
    for arguments, cause in [
        (["--force"], "need the FILE"),
        (["--as", "x"], "exactly one FILE"),
        (["feedback_squash.md", "--skip", "--force"], "goes with none"),
        (["feedback_squash.md", "--as", "../x"], "takes a slug"),
        (["feedback_squash.md", "--as", "README"], "takes a slug"),
        (["nothing.md"], "no such memory"),
        (["twice.md"], "give the whole path"),
        ([mirrored, "--skip"], "name the memory that it came from"),
    ]:
        assert cause in run("mirror", *arguments, code=2).err
