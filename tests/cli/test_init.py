import json
import subprocess
import sys

import pytest

from memory_backlog.config.personal import load_personal
from tests.support.memories import remember, set_personal, write, write_event

SETTINGS = ".claude/settings.local.json"
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "their-hook"}]}


def commands(repo):
    events = json.loads((repo.root / SETTINGS).read_text())["hooks"]
    return {event: [hook["command"] for group in events[event] for hook in group["hooks"]] for event in events}


def test_one_command_takes_a_repository_from_nothing_to_mirroring(repo, run):
    repo.write(".memory-backlog.toml", 'mirror_dir = "rules"\n')
    repo.commit()
    path = remember()
    assert run("init").out.splitlines()[-1].startswith("Next: run `memory-backlog mirror` to review your 1 feedback")
    assert repo.git("ls-files", "--others", "--exclude-standard").split() == [
        ".github/workflows/memory-backlog-check.yml",
        ".github/workflows/memory-backlog-tick.yml",
        "rules/README.md",
    ]
    repo.write("json.py", "raise SystemExit('the hook imported the project')\n")
    [command] = commands(repo)["PostToolUse"]
    subprocess.run(command, shell=True, input=write_event(path), text=True, check=True, capture_output=True)
    assert (repo.root / "rules/feedback-squash.md").exists()


def test_repeating_it_changes_nothing(repo, run):
    run("init")
    workflow = repo.write(".github/workflows/memory-backlog-tick.yml", "ours\n")
    assert "wrote" not in run("init").out
    assert workflow.read_text() == "ours\n"


def test_a_moved_installation_replaces_its_hooks_and_quotes_its_path(repo, home, run, monkeypatch):
    run("init")
    script = write(home / "Sam's tools/memory-backlog", "")
    script.chmod(0o755)
    monkeypatch.setattr(sys, "argv", [str(script)])
    run("init")
    expected = [f"'{home}/Sam'\\''s tools/memory-backlog' hook"]
    assert commands(repo) == {"PostToolUse": expected, "SessionStart": expected}


@pytest.mark.parametrize("before", [{}, {"model": "é\ud800", "hooks": {"PostToolUse": [THEIRS], "Stop": []}}])
def test_remove_leaves_the_settings_as_they_were(repo, run, before):
    path = repo.write(SETTINGS, json.dumps(before))
    run("init")
    assert "Removed" in run("init", "--remove").out
    assert json.loads(path.read_text()) == before
    assert "No hooks" in run("init", "--remove").out


@pytest.mark.parametrize(
    "data", [b"{,}", b"[]", b'{"hooks": {"SessionStart": {}}}', b"\xff", pytest.param(b"[" * 100_000, id="deep")]
)
def test_settings_that_cannot_be_parsed_are_not_rewritten(repo, run, data):
    path = repo.write(SETTINGS, data)
    assert SETTINGS in run("init", code=1).err
    assert path.read_bytes() == data


def test_it_warns_of_hydraflows_hook_and_of_committed_settings(repo, run):
    hook = {"type": "command", "command": "$CLAUDE_PROJECT_DIR/.claude/hooks/hf.mirror-feedback-memory.sh"}
    repo.write(".claude/settings.json", json.dumps({"hooks": {"PostToolUse": [{"hooks": [hook]}]}}))
    repo.write(SETTINGS, "{}")
    repo.commit()
    out = run("init").out
    assert "resets statuses" in out
    assert "git rm --cached" in out


@pytest.mark.parametrize("before", ["", "capture = 'auto'  # for now\n"])
def test_ask_is_chosen_and_other_personal_settings_stay(repo, run, before):
    set_personal(f'{before}[redaction]\npatterns = ["initech"]\n')
    run("init", "--ask")
    assert load_personal() == (True, ("initech",))


def test_it_needs_a_repository(home, run, monkeypatch):
    monkeypatch.chdir(home)
    assert "not in a git repository" in run("init", code=2).err
