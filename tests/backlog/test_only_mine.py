import pytest

from memory_backlog.guards.loading import load_personal_guards
from tests.support.memories import remember
from tests.support.terminal import ENTER, RealTerminal


@pytest.fixture
def mirrored(repo, run):
    remember("feedback_uv.md", text="---\nname: Use uv\ndescription: Always use uv, never pip\n---\n")
    run("mirror", "--yes")


@pytest.fixture
def state(run):
    return lambda: run("mirror", "--json", "--yes").json["memories"][0]["state"]


def test_only_mine_removes_the_mirror_for_good_and_keeps_its_guard_as_personal(repo, mirrored, triage, state):
    repo.git("add", "--all")
    assert "Done: 1 only mine" in triage("m")[-1]
    assert state() == "skipped"
    assert repo.is_clean
    [guard] = load_personal_guards().guards
    assert guard.if_exists == ["uv.lock"]


def test_only_mine_can_be_taken_back(repo, mirrored, triage, state):
    triage("mb")
    assert state() == "unchanged"
    assert load_personal_guards().guards == []


def test_only_mine_overwrites_no_personal_guard_and_then_changes_nothing(run, mirrored, triage, state):
    run("guard", "new", "feedback-uv", "--personal", "--recipe", "no-force-push")
    assert "exists already" in " ".join(triage("m")[-1].split())
    assert state() == "unchanged"


def test_only_mine_moves_a_guard_that_was_saved_but_never_committed(repo, run, triage):
    repo.draft("a")
    run("guard", "new", "a", "--recipe", "no-force-push")
    triage("m")
    assert repo.is_clean
    assert [guard.name for guard in load_personal_guards().guards] == ["a"]


def test_only_mine_says_when_a_guard_cannot_be_personal(repo, triage):
    repo.draft("a", description="Never commit `.env`")
    assert "The guard a is not kept" in triage("m")[-1]
    assert repo.is_clean


def test_a_committed_mirror_is_not_only_mine(repo, rules, triage):
    assert "it is the team's" in " ".join(triage("m")[-1].split())
    assert repo.is_clean


def test_only_mine_says_that_a_personal_guard_needs_a_hook(mirrored):
    with RealTerminal("triage") as terminal:
        terminal.wait_for("1 rule needs a decision")
        terminal.process.send(f"{ENTER}mq")
        assert terminal.exit_code() == 0
    assert "init --global" in terminal.output
