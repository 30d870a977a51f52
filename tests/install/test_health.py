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
    assert findings().count("outdated") == 2
    assert not (repo.root / "ran").exists()


def test_switches_that_silence_the_hooks_are_named(repo, findings, monkeypatch):
    repo.write(SETTINGS, json.dumps({"disableAllHooks": True}))
    monkeypatch.setenv("MEMORY_BACKLOG_GUARDS", "off")
    assert "disableAllHooks" in findings()
    assert "MEMORY_BACKLOG_GUARDS is off" in findings()
