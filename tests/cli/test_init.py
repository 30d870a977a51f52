import json
import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest

from memory_backlog.agents.registry import AGENTS
from memory_backlog.config.personal import load_personal
from tests.support.calls import command, read_answer, save_guard
from tests.support.memories import edit, remember, set_personal, write, write_event

SETTINGS = ".claude/settings.local.json"
COMMITTED = {"copilot": ".claude/settings.json", "codex": ".codex/hooks.json", "gemini": ".gemini/settings.json"}
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "their-hook"}]}


def commands(repo, file=SETTINGS):
    events = json.loads((repo.root / file).read_text())["hooks"]
    return {event: [hook["command"] for group in events[event] for hook in group["hooks"]] for event in events}


def test_one_command_takes_a_repository_from_nothing_to_mirroring(repo, run):
    repo.write(".memory-backlog.toml", 'mirror_dir = "rules"\n')
    repo.commit()
    path = remember()
    assert run("init").out.splitlines()[-1].startswith("Next: run `memory-backlog mirror` to review 1 feedback")
    assert repo.git("ls-files", "--others", "--exclude-standard").split() == [
        ".github/workflows/memory-backlog-check.yml",
        ".github/workflows/memory-backlog-tick.yml",
        "rules/README.md",
    ]
    repo.write("json.py", "raise SystemExit('the hook imported the project')\n")
    [hook] = commands(repo)["SessionStart"]
    subprocess.run(hook, shell=True, input=write_event(path), text=True, check=True, capture_output=True)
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
    program = f"'{home}/Sam'\\''s tools/memory-backlog'"
    assert commands(repo)["SessionStart"] == [f"{program} hook"]
    assert set(chain(*commands(repo).values())) == {f"{program} hook", f"{program} guard hook || true"}


@pytest.mark.parametrize("before", [{}, {"model": "é\ud800", "hooks": {"PostToolUse": [THEIRS], "Stop": []}}])
def test_remove_leaves_the_settings_as_they_were(repo, run, before):
    path = repo.write(SETTINGS, json.dumps(before))
    run("init")
    assert "Removed" in run("init", "--remove").out
    assert path.read_text() == json.dumps(before)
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
    assert load_personal().asks_first
    assert load_personal().patterns == ("initech",)


def test_it_needs_a_repository(home, run, monkeypatch):
    monkeypatch.chdir(home)
    assert "not in a git repository" in run("init", code=2).err


def test_an_outdated_matcher_is_mended_and_a_chosen_timeout_is_kept(repo, run):
    run("init")
    edit(repo.root / SETTINGS, '"timeout": 30', '"timeout": 5')
    assert "wrote" not in run("init").out
    edit(repo.root / SETTINGS, "|NotebookEdit", "")
    run("init")
    assert "NotebookEdit" in (repo.root / SETTINGS).read_text()
    assert len(commands(repo)["PreToolUse"]) == 1


@pytest.mark.parametrize("agent", COMMITTED)
def test_a_committed_hook_runs_guards_and_is_silent_without_a_program_that_has_them(repo, home, run, agent):
    save_guard(repo, "no-force")
    run("init", "--agent", agent)
    [hook] = set(chain(*commands(repo, COMMITTED[agent]).values()))
    write(home / "old/memory-backlog", "#!/bin/sh\necho 'No such command' >&2\nexit 2\n").chmod(0o755)

    def output(folder):
        given = {"input": json.dumps(command("git push -f", agent)), "env": {"PATH": str(folder)}}
        return subprocess.check_output(hook, shell=True, text=True, stderr=subprocess.STDOUT, **given)

    assert read_answer(output(Path(sys.executable).parent), agent).decision == "deny"
    assert output(home / "nowhere") == ""
    assert output(home / "old") == ""


def test_agents_that_share_a_file_share_a_hook(repo, run):
    run("init", "--agent", "claude", "--agent", "copilot", "--agent", "claude")
    assert len(commands(repo, COMMITTED["copilot"])["PreToolUse"]) == 1
    assert "wrote" not in run("init", "--agent", "copilot").out


def test_remove_with_an_agent_takes_out_that_hook_alone_and_keeps_the_layout(repo, run):
    before = json.dumps({"hooks": {"PreToolUse": [THEIRS]}}, indent="\t").replace("\n", "\r\n") + "\r\n"
    path = repo.write(COMMITTED["codex"], before)
    run("init", "--agent", "codex", "--agent", "gemini")
    run("init", "--remove", "--agent", "codex")
    assert path.read_bytes() == before.encode()
    assert "BeforeTool" in commands(repo, COMMITTED["gemini"])
    assert "PreToolUse" in commands(repo)


def test_the_sentence_about_add_stays_until_the_last_agent_goes(repo, run):
    run("init", "--agent", "codex", "--agent", "gemini")
    run("init", "--remove", "--agent", "codex")
    assert "memory-backlog add" in (repo.root / "AGENTS.md").read_text()
    run("init", "--remove", "--agent", "gemini")
    assert not any("memory-backlog add" in path.read_text() for path in repo.root.glob("*.md"))


def test_one_broken_settings_file_leaves_all_as_they_were(repo, run):
    repo.write(COMMITTED["codex"], "{\n// a comment\n}")
    error = run("init", "--agent", "gemini", "--agent", "codex", code=1).err
    assert ".codex/hooks.json:2: not valid JSON (this file cannot have comments)" in error
    assert not (repo.root / COMMITTED["gemini"]).exists()


@pytest.mark.parametrize("folder", [".claude", ".codex", ".github"])
def test_a_committed_link_never_leads_a_write_out_of_the_repository(repo, home, run, folder):
    (repo.root / folder).symlink_to(home)
    repo.commit()
    assert "committed link" in run("init", "--agent", "codex", code=1).err
    assert list(home.iterdir()) == []


def test_a_persons_own_link_to_their_settings_is_kept(repo, home, run):
    (repo.root / ".claude").symlink_to(write(home / "dotfiles/settings.local.json", "{}").parent)
    run("init")
    assert "guard hook" in (home / "dotfiles/settings.local.json").read_text()


@pytest.mark.parametrize("name", COMMITTED)
def test_every_event_of_the_agent_is_registered_and_a_file_that_init_made_goes(repo, run, name):
    run("init", "--agent", name)
    assert list(commands(repo, COMMITTED[name])) == list(AGENTS[name].events)
    run("init", "--remove", "--agent", name)
    run("init", "--remove")
    assert not (repo.root / COMMITTED[name]).parent.exists()


@pytest.mark.parametrize(
    "theirs",
    [
        "./scripts/audit.sh && memory-backlog guard hook 2>/dev/null || true",
        "uv run memory-backlog guard hook",
        "memory-backlog guard hook | tee -a hook.log",
    ],
)
@pytest.mark.parametrize(("matcher", "added"), [("Bash", 1), (AGENTS["claude"].events["PreToolUse"].matcher, 0)])
def test_a_command_with_a_part_of_the_teams_own_is_never_changed(repo, run, theirs, matcher, added):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": theirs}]}
    path = repo.write(COMMITTED["copilot"], before := json.dumps({"hooks": {"PreToolUse": [group]}}))
    assert f"`{theirs}` in .claude/settings.json is a command of your own" in run("init", "--agent", "claude").out
    ours = ["memory-backlog guard hook 2>/dev/null || true"] * added
    assert commands(repo, COMMITTED["copilot"])["PreToolUse"] == [theirs, *ours]
    assert theirs in run("init", "--remove", "--agent", "claude").out
    assert path.read_text() == before


def test_a_home_folder_that_is_a_checkout_keeps_its_global_hooks(repo, run, monkeypatch):
    monkeypatch.setenv("HOME", str(repo.root))
    run("init", "--global")
    before = (repo.root / ".claude/settings.json").read_text()
    run("init")
    assert "add --global" in run("init", "--agent", "claude", code=2).err
    assert (repo.root / ".claude/settings.json").read_text() == before
