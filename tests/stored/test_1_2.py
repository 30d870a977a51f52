"""Users have what release 1.2 stored, so every later release must open it.

That release wrote or accepted the files in `1.2/`. Never edit them. `answers/` is for `answered.md` as `AGENTS.md`, and
`steps/` has a pass of `step.toml`.
"""

import json
import shutil
import time
from pathlib import Path

from tests.support.calls import command, read_answer

STORED = Path(__file__).with_name("1.2")


def decision(run, text):
    return read_answer(run("guard", "hook", stdin=json.dumps(command(text))).out).decision


def test_an_agents_kept_answer_gives_its_draft(repo, run):
    shutil.copy(STORED / "answered.md", repo.root / "AGENTS.md")
    shutil.copytree(STORED / "answers", repo.root / ".git/memory-backlog/answers")
    assert [draft["name"] for draft in run("audit", "--json").json["drafts"]] == ["no-publish"]


def test_a_guard_with_the_keys_that_it_added(repo, run):
    repo.write(".memory-backlog/guards/keys.toml", (STORED / "every-new-key.toml").read_text())
    assert run("guard", "test").out == "1 guard passed.\n"


def test_a_personal_guard(repo, home, run):
    (folder := home / ".config/memory-backlog/guards").mkdir(parents=True)
    shutil.copy(STORED / "personal.toml", folder)
    repo.write("pnpm-lock.yaml", "")
    assert decision(run, "npm install") == "deny"


def test_a_steps_pass(repo, run, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 2 * 10**18)  # a pass in the future does not count
    repo.write(".memory-backlog/guards/tests.toml", (STORED / "step.toml").read_text())
    repo.write("src/a.py", "x = 1\n")
    assert decision(run, "git commit -m x") == "deny"
    shutil.copytree(STORED / "steps", repo.root / ".git/memory-backlog/steps", dirs_exist_ok=True)
    assert decision(run, "git commit -m x") is None


def test_the_teams_hook_entries_are_known_as_ours(repo, run):
    settings = repo.write(".claude/settings.json", (STORED / "claude-settings.json").read_text())
    run("init", "--agent", "claude", "--remove")
    assert not settings.exists()
