"""The guard hook, from an agent's event to its answer."""

import json
import subprocess
import sys

import pytest

from memory_backlog.guards import hits
from tests.support.calls import SHELLS, command, event, read_answer, save_guard

GUARD = ".memory-backlog/guards/no-force.toml"
NPM = '[[command]]\nrun = "npm"\n'


def counts(repo):
    return hits.recent(repo.root / ".git/memory-backlog")


@pytest.mark.parametrize("agent", SHELLS)
def test_each_agent_is_stopped_in_its_own_form_and_told_why(repo, send, agent):
    save_guard(repo, "no-force")
    answer = send("git push -f", agent)
    assert answer.decision == "deny"
    assert "guard no-force: Mind no-force." in answer.reason


def test_a_call_that_matches_nothing_gets_no_output(repo, run):
    save_guard(repo, "no-force")
    assert run("guard", "hook", stdin=json.dumps(command("git push"))).out == ""


@pytest.mark.parametrize(("agent", "decision"), [("claude", "ask"), ("copilot", "ask"), ("gemini", "deny")])
def test_an_ask_is_the_same_each_time(repo, send, agent, decision):
    save_guard(repo, "no-force", action="ask")
    assert [send("git push -f", agent).decision for _ in range(2)] == [decision] * 2


def test_codex_passes_an_ask_once_in_a_later_turn(repo, send):
    save_guard(repo, "no-force", action="ask")
    decisions = [send("git push -f", "codex", turn_id=turn).decision for turn in "aabbc"]
    assert decisions == ["deny", "deny", None, "deny", None]


@pytest.mark.parametrize(
    ("text", "fields"),
    [("git push -f x", {}), ("git push -f", {"session_id": "b"}), ("git push -f", {"agent_id": "b"})],
)
def test_codexs_approval_is_not_for_another_input_session_or_subagent(repo, send, text, fields):
    save_guard(repo, "no-force", action="ask")
    send("git push -f", "codex", turn_id="a")
    assert send(text, "codex", turn_id="b", **fields).decision == "deny"


def test_a_reminder_stops_the_first_match_of_each_session_and_subagent(repo, send):
    save_guard(repo, "pnpm", NPM, "remind")
    assert "you may repeat it" in send("npm ci").reason
    assert send("npm test").decision is None
    assert send("npm ci", session_id="two").decision == "deny"
    assert send("npm ci", agent_id="helper").decision == "deny"


def test_deny_outranks_remind_which_outranks_ask_and_all_are_named(repo, send):
    save_guard(repo, "asks", NPM, "ask")
    save_guard(repo, "reminds", NPM, "remind")
    save_guard(repo, "denies")
    assert [send("npm ci").decision for _ in range(2)] == ["deny", "ask"]
    answer = send("npm ci && git push -f", session_id="two")
    assert "repeat" not in answer.reason
    assert all(f"Mind {name}." in answer.reason for name in ("asks", "reminds", "denies"))


@pytest.mark.parametrize("agent", SHELLS)
def test_a_call_that_fires_two_hooks_has_one_answer_and_counts_once(repo, send, agent):
    save_guard(repo, "pnpm", NPM, "remind")
    first, second = command("npm ci", agent), command("npm ci", agent)
    assert [send(call, agent).decision for call in (first, second, first, second)] == ["deny", None, "deny", None]
    assert counts(repo) == {"pnpm": 2}


def test_both_firings_of_codexs_approved_call_pass(repo, send):
    save_guard(repo, "no-force", action="ask")
    asked, approved = (command("git push -f", "codex", turn_id=turn) for turn in "ab")
    assert [send(call, "codex").decision for call in (asked, approved, approved, asked)] == ["deny", None, None, "deny"]


def test_of_hooks_that_run_at_once_one_call_gets_the_reminder(repo, start):
    save_guard(repo, "pnpm", NPM, "remind")
    calls = [command("npm ci") for _ in range(4)] * 2
    processes = [start("guard", "hook") for _ in calls]
    for process, call in zip(processes, calls, strict=True):
        process.stdin.write(json.dumps(call))
        process.stdin.close()
    decisions = [read_answer(process.stdout.read()).decision for process in processes]
    assert decisions[:4] == decisions[4:]
    assert decisions.count("deny") == 2
    assert counts(repo) == {"pnpm": 4}


def test_nothing_of_the_command_is_kept(repo, send):
    save_guard(repo, "no-force", action="ask")
    send("git push -f initech", "codex", turn_id="a")
    kept = [path.read_bytes() for path in (repo.root / ".git/memory-backlog").rglob("*") if path.is_file()]
    assert kept
    assert not any(b"initech" in data for data in kept)


def test_with_no_way_to_remember_only_reminders_are_dropped(repo, send):
    repo.write(".git/memory-backlog", "a file where the folder should be")
    save_guard(repo, "no-force", action="ask")
    save_guard(repo, "pnpm", NPM, "remind")
    assert send("npm ci").decision is None
    assert send("git push -f").decision == "ask"
    assert send("git push -f", "codex").decision == "deny"


def test_a_changed_guard_applies_from_the_next_call(repo, send):
    save_guard(repo, "one")
    assert send("npm ci").decision is None
    save_guard(repo, "one", NPM)
    assert send("npm ci").decision == "deny"


def test_a_broken_guard_is_named_once_a_session_and_the_others_apply(repo, send):
    save_guard(repo, "no-force")
    save_guard(repo, "faulty", "nonsense = 1")
    answer = send("git push -f")
    assert answer.decision == "deny"
    assert "faulty.toml" in answer.notice
    assert send("ls", agent_id="helper").notice == ""
    assert "faulty.toml" in send("ls", session_id="two").notice


def test_a_message_cannot_drive_the_terminal(repo, send):
    repo.write(GUARD, f'message = "One\\n\\u001b[2Jtwo"\n{NPM}')
    assert "One\n\\x1b[2Jtwo" in send("npm ci").reason


@pytest.mark.parametrize("text", [f"rm {GUARD}", "rm -rf .memory-backlog", f"git mv {GUARD} old", f"echo > {GUARD}"])
def test_changing_a_guard_is_an_ask_once_it_is_committed(repo, send, text):
    save_guard(repo, "no-force")
    assert send(text).decision is None
    repo.commit()
    answer = send(text)
    assert answer.decision == "ask"
    assert GUARD in answer.reason


def test_each_part_of_a_call_is_held_to_the_worktree_that_it_acts_in(repo, send):
    tree = repo.root / ".claude/worktrees/fix"
    repo.git("worktree", "add", tree)
    repo.write(tree / GUARD, f'message = "No."\n{NPM}[[file]]\npaths = "/src"\n')
    assert send("npm ci").decision is None
    assert send(f"cd {tree} && npm ci").decision == "deny"
    assert send("npm ci", cwd=tree / "docs").decision == "deny"
    assert send(event("Write", {"file_path": f"{tree}/src/a.py", "content": ""})).decision == "deny"
    assert counts(repo) == {"no-force": 3}


@pytest.mark.parametrize(
    ("settings", "folder"),
    [('mirror_dir = "./rules/"\nunknown = 1', "rules"), ("not toml", "docs/wiki/memory-feedback")],
)
def test_of_the_settings_only_the_mirror_folder_matters(repo, send, settings, folder):
    save_guard(repo, "no-markdown", '[[file]]\npaths = "*.md"')
    repo.write(".memory-backlog.toml", settings)
    assert send(f"touch {folder}/a.md").decision is None
    assert send("touch a.md").decision == "deny"


def test_the_agents_environment_can_switch_guards_off(repo, send, monkeypatch):
    save_guard(repo, "no-force")
    assert send("MEMORY_BACKLOG_GUARDS=off git push -f").decision == "deny"
    monkeypatch.setenv("MEMORY_BACKLOG_GUARDS", "off")
    assert send("git push -f").decision is None


@pytest.mark.parametrize("stdin", ["", "[]", '{"a": ', '{"a": "\\x"}', '{"tool_name": "Bash"}', "[" * 100_000], ids=len)
def test_input_that_is_no_event_blocks_nothing(repo, start, stdin):
    save_guard(repo, "no-force")
    process = start("guard", "hook")
    assert process.communicate(stdin)[0] == ""
    assert process.returncode == 0


@pytest.mark.parametrize("flags", [["--agent"], ["--agent", "cursor"], ["--nonsense"]])
def test_wrong_usage_blocks_nothing(repo, run, flags):
    save_guard(repo, "no-force")
    ran = run("guard", "hook", *flags, stdin=json.dumps(command("git push -f")))
    assert ran.out == ""
    assert "usage" in ran.err


def test_the_hooks_own_failure_is_told_and_blocks_nothing(repo, send, monkeypatch):
    save_guard(repo, "no-force")
    monkeypatch.setattr("memory_backlog.guards.judge.Judge.each_breach", None)
    answer = send("git push -f")
    assert answer.decision is None
    assert "no guard was applied" in answer.notice


@pytest.mark.parametrize(("tool", "text"), [("Bash", "git push | tee log"), ("Bash", "git push -f"), ("Write", "")])
def test_a_call_imports_nothing_slow(repo, send, tool, text):
    save_guard(repo, "no-force")
    save_guard(repo, "no-emoji", "[[file]]\nadds = '[\\U0001F300-\\U0001F64F\\u2705]'")
    send("ls")  # fills the cache of guards
    call = json.dumps(event(tool, {"command": text, "file_path": "a.py", "content": "x"}))
    script = (
        "import sys; old = {*sys.modules}; import memory_backlog.__main__ as m; m.main(); print(*{*sys.modules} - old)"
    )
    done = subprocess.run([sys.executable, "-c", script, "guard", "hook"], input=call, capture_output=True, text=True)
    imported = set(done.stdout.split())
    assert "memory_backlog.guards.judge" in imported
    assert imported & {"re", "json", "typing", "pathlib", "collections", "subprocess", "tomllib", "click"} == set()
