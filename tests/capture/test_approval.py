"""The questions of `mirror`."""

from functools import partial

import pytest

from memory_backlog.capture.approval import Approval
from memory_backlog.capture.request import MirrorRequest
from memory_backlog.cli.mirror_questions import ask_about_mirrors
from memory_backlog.git.locate import locate
from memory_backlog.memories.feedback import read_memory
from tests.support.memories import remember
from tests.support.terminal import ENTER, RealTerminal, press


@pytest.fixture
def memories(repo):
    return [remember(f"feedback_{name}.md", name=f"Rule {name}") for name in "abc"]


@pytest.fixture
def answer(repo, memories):
    def keys(typed, **more):
        request = MirrorRequest(locate(repo.root), read_memory, memories)
        return press(partial(ask_about_mirrors, Approval(request, request.check())), typed, **more)

    return keys


@pytest.fixture
def states(run):
    return lambda code=1: [row["state"] for row in run("mirror", "--check", "--json", code=code).json["memories"]]


def test_each_mirror_is_accepted_skipped_or_left_for_later(answer, states):
    overview, first, *_ = answer(f"{ENTER}xasl")
    assert "3 new mirrors" in overview
    assert "1 of 3" in first
    assert "Fold fixup commits in." in first
    assert states() == ["unchanged", "skipped", "new"]


@pytest.mark.parametrize("leave", ["q", ""], ids=["quit", "Ctrl-C"])
def test_leaving_keeps_the_answers_so_far(answer, states, leave):
    answer(f"{ENTER}as{leave}")
    assert states() == ["unchanged", "skipped", "new"]


def test_the_rest_can_be_accepted_at_once(answer, states):
    answer(f"{ENTER}sA")
    assert states(code=0) == ["skipped", "unchanged", "unchanged"]


def test_back_takes_answers_back(repo, answer, states):
    assert "no earlier answer" in answer(f"{ENTER}asbbb")[-1]
    assert states() == ["new", "new", "new"]
    assert repo.is_clean


def test_mirrors_with_a_warning_come_first(answer):
    remember("feedback_c.md", name="Rule c", body="This is bullshit.\n")
    overview, first = answer(ENTER)
    assert "1 with a warning" in overview
    assert "Rule c" in first
    assert '"bullshit" is profanity' in first


def test_an_edit_is_redacted_shown_and_then_protected_like_a_reviewers(repo, answer, states):
    screens = answer(f"{ENTER}ea", editor=lambda text, _: text.replace("Fold", "Ask sam@corp.io to meld"))
    assert "Ask [redacted email] to meld" in screens[2]
    assert "Ask [redacted email] to meld" in repo.path("feedback-a").read_text()
    assert states()[0] == "unchanged"
    remember("feedback_a.md", body="Sharper.\n")
    assert states()[0] == "conflict"


def test_an_edit_that_breaks_the_mirror_is_refused(repo, answer):
    assert "no frontmatter" in answer(f"{ENTER}ea", editor=lambda text, _: "Rule.")[2]
    assert "Fold" in repo.path("feedback-a").read_text()


def test_a_memory_that_changes_while_a_person_reads_is_shown_again(repo, answer):
    def meanwhile(text, _):
        remember("feedback_a.md", body="Changed meanwhile.\n")
        return text

    assert "Changed meanwhile." in answer(f"{ENTER}ea", editor=meanwhile)[-1]
    assert repo.is_clean


def test_on_a_real_terminal_ctrl_c_keeps_the_answers_and_restores_the_window(memories, states):
    with RealTerminal("mirror") as terminal:
        terminal.wait_for("3 new mirrors")
        terminal.process.send(f"{ENTER}a")
        terminal.wait_for("2 of 3")
        terminal.process.send("s")
        terminal.wait_for("3 of 3")
        terminal.process.sendintr()
        assert terminal.exit_code() == 130
    assert "1 new, 1 created, 1 skipped" in terminal.output
    assert states() == ["unchanged", "skipped", "new"]
