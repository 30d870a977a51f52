"""What `doctor` says of the hooks."""

import json
import os
import sys
from pathlib import Path

import pytest

from memory_backlog.git.locate import locate
from memory_backlog.install.health import examine_hooks
from tests.support.memories import edit, write

SETTINGS = ".claude/settings.local.json"


@pytest.fixture
def findings(repo, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    return lambda: "\n".join(f"{one.level} {one.subject}: {one.message}" for one in examine_hooks(locate(repo.root)))


def program(path, script):
    write(path, f"#!/bin/sh\n{script}\n").chmod(0o755)
    return path


def test_each_hook_is_tried_and_each_agents_needs_are_told(repo, run, findings):
    run("init", "--agent", "codex", "--agent", "gemini")
    before = set(repo.root.rglob("*"))
    personal, codex, gemini = findings().splitlines()
    assert personal.startswith("ok hooks")
    assert codex.startswith("ok codex")
    assert "trust the hook" in codex
    assert gemini.startswith("ok gemini")
    assert "start in the repository's root" in gemini
    assert set(repo.root.rglob("*")) == before


def test_a_program_that_knows_no_guards_is_found_out(home, run, findings, monkeypatch):
    old = program(home / "bin/memory-backlog", '[ "$1" = hook ] || exit 2')
    monkeypatch.setattr(sys, "argv", [str(old)])
    run("init", "--agent", "codex")
    monkeypatch.setenv("PATH", f"{old.parent}:{os.environ['PATH']}")
    personal, codex = findings().splitlines()
    assert "failed a test call" in personal
    assert "let a test call through" in codex


def test_outdated_hooks_are_named(repo, run, findings):
    run("init", "--agent", "codex")
    edit(repo.root / SETTINGS, "PreToolUse", "Stop")
    edit(repo.root / ".codex/hooks.json", "Bash|", "")
    assert findings().count("outdated") == 2


def test_a_command_that_came_with_the_repository_is_never_run(repo, run, findings, monkeypatch):
    theirs = program(repo.root / "bin/memory-backlog", "touch ran")
    with monkeypatch.context() as as_theirs:
        as_theirs.setattr(sys, "argv", [str(theirs)])
        run("init", "--agent", "codex")
    edit(repo.root / ".codex/hooks.json", '"memory-backlog', '"touch ran; memory-backlog')
    personal, codex = findings().splitlines()
    assert "names a program in the working tree" in personal
    assert "a command of your own, so it was not tried" in codex
    assert not (repo.root / "ran").exists()


def test_switches_that_silence_the_hooks_are_named(repo, findings, monkeypatch):
    repo.write(SETTINGS, json.dumps({"disableAllHooks": True}))
    monkeypatch.setenv("MEMORY_BACKLOG_GUARDS", "off")
    assert "disableAllHooks" in findings()
    assert "MEMORY_BACKLOG_GUARDS is off" in findings()


@pytest.mark.parametrize(("name", "file"), [("codex", ".codex/hooks.json"), ("claude", SETTINGS)])
def test_the_events_that_1_1_lacked_are_named_and_init_adds_them(repo, run, findings, name, file):
    run("init", "--agent", name)
    current = json.loads((repo.root / file).read_text())["hooks"]
    old = {
        event: kept
        for event, groups in current.items()
        if (kept := [group for group in groups if event == "PreToolUse" or "guard hook" not in str(group)])
    }
    repo.write(file, json.dumps({"hooks": old}))
    assert f"the hook in {file} lacks events that steps need (PostToolUse, " in findings()
    run("init")
    assert "warning" not in findings()


def test_a_team_file_that_git_ignores_is_named_until_it_is_committed(repo, run, findings):
    repo.write(".gitignore", ".codex/\n")
    cure = "git ignores .codex/hooks.json, so no teammate gets the hook; commit it with `git add -f .codex/hooks.json`"
    assert cure in run("init", "--agent", "codex").out
    assert cure in findings()
    repo.git("add", "-f", ".codex/hooks.json")
    assert "ignores" not in findings()


@pytest.mark.parametrize(
    ("event", "group", "cause"),
    [
        ("Notification", {"matcher": "", "hooks": []}, 'Notification has "matcher": ""'),
        ("Stop", {"hooks": [{"type": "prompt", "prompt": "Done?"}]}, 'Stop has a hook of "type": "prompt"'),
    ],
)
def test_what_makes_copilot_drop_a_file_is_named(repo, run, findings, event, group, cause):
    repo.write(".claude/settings.json", json.dumps({"hooks": {event: [group]}}))
    warning = f"Copilot CLI runs no hook from .claude/settings.json, because {cause}"
    assert warning in run("init", "--agent", "copilot").out
    assert findings().count(warning) == 1


def test_an_empty_matcher_is_harmless_on_stop_and_in_a_file_that_copilot_does_not_read(repo, home, run, findings):
    repo.write(".claude/settings.json", json.dumps({"hooks": {"Stop": [{"matcher": "", "hooks": []}]}}))
    write(home / ".claude/settings.json", json.dumps({"hooks": {"PreToolUse": [{"matcher": "", "hooks": []}]}}))
    run("init", "--agent", "copilot")
    run("init", "--global")
    assert "warning" not in findings()


def test_a_bom_is_named_for_the_agents_that_cannot_read_one(repo, run, findings):
    repo.write(".claude/settings.json", "\ufeff{}")
    run("init", "--agent", "claude")
    [warning] = [line for line in findings().splitlines() if line.startswith("warning")]
    assert "Copilot CLI runs no hook from .claude/settings.json, because it starts with a byte order mark" in warning


def test_a_worktree_has_the_local_hooks_of_its_main_checkout(repo, home, run):
    run("init")
    repo.git("worktree", "add", str(home / "task"))
    assert [one.level for one in examine_hooks(locate(home / "task"))] == ["ok"]


def test_doctor_works_outside_a_checkout(home, run, monkeypatch):
    monkeypatch.chdir(home)
    assert "run `memory-backlog init --global`" in run("doctor").out
    run("init", "--global", "--agent", "codex")
    out = run("doctor").out
    assert f"for you in every folder in {home}/.codex/hooks.json stopped a test call; in Codex, trust the hook" in out
    assert "warning" not in out


def test_a_deployment_whose_folder_is_no_checkout_still_fails(home, run, monkeypatch):
    monkeypatch.setenv("MEMORY_BACKLOG_DIRECTORY", str(home))
    assert "not in a git repository" in run("doctor", code=2).out


def test_doctor_does_not_nag_in_a_repository_that_has_no_set_up(repo, run):
    repo.git("rm", "-r", "docs")
    run("init", "--global")
    *lines, last = run("doctor").out.splitlines()
    assert {line.split()[0] for line in lines} == {"ok"}
    assert last.startswith("This repository has no mirror folder")


def test_a_global_hook_whose_program_is_gone_is_named(repo, home, run, findings, monkeypatch):
    monkeypatch.setattr(sys, "argv", [str(program(home / "bin/memory-backlog", ""))])
    run("init", "--global", "--agent", "gemini")
    (home / "bin/memory-backlog").unlink()
    assert "names a program that is gone; run `memory-backlog init --global --agent gemini` again" in findings()
