"""Steps, other repositories and personal guards in past sessions."""

import json

import pytest

from tests.replay.test_replay import line, result, transcript
from tests.support.calls import FORCE_PUSH, save_guard
from tests.support.memories import write
from tests.support.repository import git

STEP = "[[step]]\nrun = 'make test'\nbefore = ['git commit', 'finish']\n"
NO_WIP = "[[commit]]\ntext = 'wip'\n"
PROMPT = json.dumps({"type": "user", "message": {"content": "Go on"}})


@pytest.fixture
def calls(run):
    """How many calls each guard would have stopped."""
    return lambda: [guard["calls"] for guard in run("guard", "replay", "--json").json["guards"]]


def edit(root, path="a.py", **fields):
    return line(root, {"file_path": f"{root}/{path}", "content": "x"}, "Write", **fields)


def reply(root, stop_reason=None):
    message = {"content": [{"type": "text", "text": "OK"}], "stop_reason": stop_reason}
    return json.dumps({"type": "assistant", "cwd": str(root), "message": message})


@pytest.mark.parametrize(
    ("story", "count"),
    [
        ("edit commit", 1),
        ("edit test passed commit reply", 0),
        ("edit test commit", 0),
        ("edit test failed commit", 1),
        ("edit test background commit", 1),
        ("edit test passed edit commit", 1),
        ("edit test passed edit refused commit", 0),
        ("ignored commit reply", 0),
        ("edit reply prompt reply prompt edit reply", 2),
        ("edit reply test passed reply", 0),
        ("edit end test passed end", 1),
        ("edit prompt", 0),
    ],
)
def test_steps_follow_a_sessions_calls_results_and_turns(repo, calls, story, count):
    save_guard(repo, "tested", STEP)
    repo.write(".gitignore", "*.log\n")
    lines = {
        "edit": edit(repo.root),
        "ignored": edit(repo.root, "a.log"),
        "test": line(repo.root, "make test"),
        "commit": line(repo.root, "git commit -m x"),
        "passed": result(stdout=""),
        "failed": result("Exit code 2"),
        "refused": result("The user said no."),
        "background": result(backgroundTaskId="b"),
        "reply": reply(repo.root),
        "end": reply(repo.root, "end_turn"),
        "prompt": PROMPT,
    }
    transcript(repo.root, *map(lines.get, story.split()))
    assert calls() == [count]


def test_one_sessions_write_is_not_anothers(repo, calls):
    save_guard(repo, "tested", STEP)
    transcript(repo.root, edit(repo.root))
    transcript(repo.root, reply(repo.root), name="two.jsonl")
    assert calls() == [0]


@pytest.mark.parametrize(("hour", "count"), [(1, 0), (3, 1)])
def test_a_subagents_write_is_its_parents_at_that_time(repo, calls, hour, count):
    save_guard(repo, "tested", STEP)
    at = "2026-03-01T0{}:00:00Z".format
    transcript(repo.root, line(repo.root, "make test", timestamp=at(2)), line(repo.root, "git commit", timestamp=at(4)))
    transcript(repo.root, edit(repo.root, timestamp=at(hour)), reply(repo.root), name="one/subagents/a.jsonl")
    assert calls() == [count]


@pytest.mark.parametrize(
    ("commands", "count"),
    [
        (["cd ../teammate && git commit -m wip"], 1),
        (["cd ../trial && git commit -m wip"], 0),
        (["mkdir ../gone && cd ../gone && git init && git commit -m wip"], 0),
        (["git init ../gone", "cd ../gone/src && git commit -m wip"], 0),
        (["git init scratch", "git -C scratch commit -m wip", "git commit -m wip"], 1),
        (["git init", "git commit -m wip"], 1),
    ],
)
def test_only_a_throwaway_repository_is_spared(repo, calls, commands, count):
    save_guard(repo, "no-wip", NO_WIP)
    repo.another_checkout()
    git(repo.root.parent, "init", "trial")
    transcript(repo.root, *(line(repo.root, command) for command in commands))
    assert calls() == [count]


def test_a_personal_guards_paths_start_in_any_checkout_and_the_projects_only_in_its_own(repo, home, calls):
    text = save_guard(repo, "frozen", "[[file]]\npaths = '/a.py'").read_text()
    write(home / ".config/memory-backlog/guards/frozen.toml", text)
    other = repo.another_checkout().root
    transcript(repo.root, edit(repo.root), edit(other), edit(home))
    assert calls() == [1, 2]


def test_outside_a_checkout_the_sessions_under_the_folder_are_replayed(repo, home, calls, monkeypatch):
    write(home / ".config/memory-backlog/guards/no-force.toml", f"message = 'No.'\n{FORCE_PUSH}")
    for start in (home, home / "notes", repo.root):
        transcript(start, line(start))
    monkeypatch.chdir(home)
    assert calls() == [2]
