import shlex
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


def test_it_says_how_to_go_on_while_memories_have_no_mirror(repo, run):
    remember()
    assert "`memory-backlog mirror` asks about them" in run("mirror", "--check", code=1).out
    assert "asks about them" not in run("mirror").out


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
    assert states() == ["missing"]
    assert states("--check", code=1) == ["missing"]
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
    assert states() == ["needs-slug"]
    assert states(path, code=1) == ["needs-slug"]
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


def test_a_conflict_shows_the_difference_redacted(mirrored, run):
    edit(mirrored, "Fold", "Meld")
    remember(body="Ask sam@corp.io.\n")
    shown = run("mirror", code=1).out
    assert "-Meld fixup commits in.\n" in shown
    assert "+Ask [redacted email].\n" in shown


@pytest.mark.parametrize("is_staged", [False, True])
def test_skipping_removes_a_mirror_that_nobody_reviewed(repo, run, mirrored, is_staged):
    if is_staged:
        repo.git("add", "--all")
    assert "is removed" in run("mirror", "feedback_squash.md", "--skip").out
    assert repo.is_clean


@pytest.mark.parametrize(("old", "new"), [("Fold", "Meld"), ("status:", "kind: lint\nstatus:"), ("pending", "wontfix")])
def test_skipping_leaves_an_edited_mirror_and_says_so(run, mirrored, old, new):
    edit(mirrored, old, new)
    assert "stays, as somebody has edited" in run("mirror", "feedback_squash.md", "--skip").out
    assert mirrored.exists()


def test_skipping_leaves_a_committed_mirror_and_points_out_its_new_text(repo, run, mirrored, states):
    repo.commit()
    assert run("mirror", "feedback_squash.md", "--skip").out.endswith("stays, as it is committed\n")
    remember(body="Private.\n")
    states("feedback_squash.md")
    assert "has changes that are not" in run("mirror", "feedback_squash.md", "--skip").out


def test_names_and_profanity_are_pointed_out(repo, run):
    repo.git("config", "user.name", "Marisol Quintero")
    remember(body="Marisol called it bullshit.\n")
    assert "Marisol" in run("mirror", "--json", "--check", code=1).json["memories"][0]["message"]
    shown = run("mirror").out
    assert 'warning: "Marisol"' in shown
    assert 'warning: "bullshit"' in shown


def test_memories_with_one_name_in_two_subfolders_each_get_a_mirror(repo, run, states):
    for folder in ("ci", "git"):
        remember(f"{folder}/tests.md", body=f"About {folder}.\n")
    assert states() == ["created", "created"]
    remember("git/tests.md", body="Sharper.\n")
    assert "from git/tests.md" in run("mirror", "git/tests.md").out
    assert "About ci." in repo.path("tests").read_text()
    assert "Sharper." in repo.path("git-tests").read_text()
    assert "give the whole path" in run("mirror", "tests.md", code=2).err


def test_a_memory_that_moves_into_a_subfolder_keeps_its_mirror(mirrored, states):
    remember().unlink()
    remember("git/feedback_squash.md")
    assert states() == ["unchanged"]


@pytest.mark.parametrize("link", ["", "/agent-memory", "/agent-memory/reviewer", "/agent-memory/reviewer/a.md"])
def test_a_link_out_of_the_repository_is_followed_only_until_it_is_committed(repo, home, run, states, link):
    remember("a.md", folder=home / "outside/agent-memory/reviewer", body="Private.\n")
    (path := repo.root / f".claude{link}").parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(home / f"outside{link}")
    assert states("--check", code=1) == ["new"]
    repo.commit()
    remember()
    assert "committed link that leads out" in run("mirror", code=1).out
    assert repo.git("status", "--porcelain") == f"?? {MIRRORS}/{SLUG}.md"


def test_a_pattern_that_runs_out_of_time_writes_nothing(repo, run, monkeypatch):
    monkeypatch.setattr("memory_backlog.redaction.custom.DEADLINE", 0.05)
    set_personal("[redaction]\npatterns = ['(a|aa)+$']\n")
    remember(body="a" * 80 + "!\n")
    assert "redaction.patterns" in run("mirror", code=1).err
    assert repo.is_clean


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
