"""Claude Code, Codex, Gemini CLI and Copilot CLI themselves, each against a scripted model."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.real_agents import clients
from tests.support import memories
from tests.support.memories import memory

MESSAGE = "Leave that file alone."
GUARD = f'message = "{MESSAGE}"\n[[command]]\nrun = "touch"\nwith = "forbidden"\n[[file]]\npaths = "forbidden"\n'
STEP = 'message = "Check first."\n[[step]]\nrun = "sh check"\nbefore = ["touch shipped", "finish"]\npaths = "*.py"\n'
SHELLS = {
    "claude": ("Bash", "command"),
    "copilot": ("bash", "command"),
    "codex": ("exec_command", "cmd"),
    "gemini": ("run_shell_command", "command"),
}

each_agent = pytest.mark.parametrize("agent", SHELLS)


def shell(agent, command):
    tool, key = SHELLS[agent]
    return tool, {key: command} | ({} if agent == "codex" else {"description": "Run it"})


def touch(agent, name):
    return shell(agent, f"true && touch {name}")


def write(agent, path):
    return {
        "claude": ("Write", {"file_path": str(path), "content": "x\n"}),
        "copilot": ("create", {"path": str(path), "file_text": "x\n"}),
        "codex": ("apply_patch", f"*** Begin Patch\n*** Add File: {path.name}\n+x\n*** End Patch\n"),
        "gemini": ("write_file", {"file_path": path.name, "content": "x\n"}),
    }[agent]


@pytest.fixture
def session(repo, home, run):
    """Sets the repository up with one guard, and has a client make the calls."""

    def start(agent, calls, action="deny", installed=True, guard=GUARD):
        repo.write(".memory-backlog/guards/hands-off.toml", f'action = "{action}"\n{guard}')
        run("init", "--agent", agent)
        if not installed:
            run("init", "--remove")
        folders = [Path(sys.executable).parent] * installed + [Path(shutil.which("node")).parent, "/usr/bin", "/bin"]
        return getattr(clients, agent)(repo.root, home, calls, env={"PATH": ":".join(map(str, folders))})

    return start


@each_agent
def test_a_guard_stops_a_command_and_a_write_and_the_model_hears_why(repo, session, agent):
    ran = session(agent, [touch(agent, "allowed"), touch(agent, "forbidden"), write(agent, repo.root / "forbidden")])
    assert (repo.root / "allowed").exists(), ran.stderr
    assert not (repo.root / "forbidden").exists()
    assert MESSAGE in ran.results[1]
    assert MESSAGE in ran.results[2]


@each_agent
def test_a_reminder_stops_only_the_first_call(repo, session, agent):
    ran = session(agent, [touch(agent, "forbidden")] * 2, action="remind")
    assert MESSAGE in ran.results[0]
    assert (repo.root / "forbidden").exists()


@each_agent
def test_with_nobody_to_ask_the_call_is_not_run(repo, session, agent):
    ran = session(agent, [touch(agent, "forbidden")] * 2, action="ask")
    assert len(ran.results) == 2, ran.stderr
    assert not (repo.root / "forbidden").exists()


@each_agent
def test_a_teammate_without_memory_backlog_is_not_blocked(repo, session, agent):
    ran = session(agent, [touch(agent, "forbidden")], installed=False)
    assert (repo.root / "forbidden").exists(), ran.results


@each_agent
def test_a_command_waits_until_its_step_has_really_passed(repo, session, agent):
    repo.write("check", "test -e mended\n")
    repo.write("a.py", "")
    failing, hidden, passing = ["sh check"], ["touch mended", "sh check | cat"], ["sh check"]
    commands = [command for attempt in (failing, hidden, passing) for command in (*attempt, "touch shipped")]
    ran = session(agent, [shell(agent, command) for command in commands], guard=STEP)
    assert [index for index, result in enumerate(ran.results) if "Check first." in result] == [1, 4], ran.results
    assert (repo.root / "shipped").exists()


@each_agent
def test_an_agent_that_skips_a_step_is_sent_back_once(repo, session, agent):
    script = [write(agent, repo.root / "a.py"), "Finished.", touch(agent, "once"), "Really.", touch(agent, "twice")]
    ran = session(agent, script, guard=STEP)
    assert "Check first." in str(ran.requests)
    assert (repo.root / "once").exists()
    assert not (repo.root / "twice").exists()


@each_agent
def test_a_personal_guard_holds_until_the_program_is_gone_and_leaves_no_file(repo, home, run, monkeypatch, agent):
    client = getattr(clients, agent)
    client(repo.root, home, [])  # which writes the settings that the client itself needs
    (program := home / "memory-backlog").symlink_to(Path(sys.executable).with_name("memory-backlog"))
    monkeypatch.setattr(sys, "argv", [str(program)])
    run("init", "--global", "--agent", agent)
    memories.write(home / ".config/memory-backlog/guards/hands-off.toml", GUARD)
    ran = client(repo.root, home, [touch(agent, "allowed"), touch(agent, "forbidden")])
    assert MESSAGE in ran.results[1]
    assert repo.git("status", "--porcelain", "--ignored") == "?? allowed"
    program.unlink()
    ran = client(repo.root, home, [touch(agent, "forbidden")])
    assert (repo.root / "forbidden").exists(), ran.results
    assert "not found" not in ran.stdout + ran.stderr


def test_with_only_global_hooks_a_personal_guard_is_offered_even_outside_a_checkout(home, run):
    run("init", "--global")
    (folder := home / "notes").mkdir()
    ran = clients.claude(folder, home, [("Write", {"file_path": "{memory}/squash.md", "content": memory()})])
    assert "guard new squash --personal" in str(ran.requests)


@each_agent
def test_an_instruction_reaches_the_model(repo, home, run, agent):
    repo.draft("rivers", description="Name every branch after a river")
    run("init", "--agent", agent)
    run("promote", "rivers", "--instruction")
    assert "Name every branch after a river" in str(getattr(clients, agent)(repo.root, home, []).requests)


def test_a_memory_is_mirrored_and_the_model_hears_of_it_from_the_projects_hook_alone(repo, run, session):
    run("init", "--global")
    ran = session("claude", [("Write", {"file_path": "{memory}/squash.md", "content": memory()})])
    assert repo.path("squash").exists()
    assert "guard new squash" in str(ran.requests)
    assert "--personal" not in str(ran.requests)


def test_replay_reads_the_transcript_that_claude_code_wrote(run, session):
    session("claude", [touch("claude", "allowed"), touch("claude", "forbidden")])
    replayed = run("guard", "replay", "--json").json
    assert replayed["calls"] == 2
    assert replayed["guards"] == [{"name": "hands-off", "commits": 0, "calls": 1}]
