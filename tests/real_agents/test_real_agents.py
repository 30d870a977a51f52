"""Claude Code, Codex, Gemini CLI and Copilot CLI themselves, each against a scripted model."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.real_agents import clients
from tests.support.memories import memory

MESSAGE = "Leave that file alone."
GUARD = f'message = "{MESSAGE}"\n[[command]]\nrun = "touch"\nwith = "forbidden"\n[[file]]\npaths = "forbidden"\n'
SHELLS = {
    "claude": ("Bash", "command"),
    "copilot": ("bash", "command"),
    "codex": ("exec_command", "cmd"),
    "gemini": ("run_shell_command", "command"),
}

each_agent = pytest.mark.parametrize("agent", SHELLS)


def touch(agent, name):
    tool, key = SHELLS[agent]
    return tool, {key: f"true && touch {name}"} | ({} if agent == "codex" else {"description": "Touch a file"})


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

    def start(agent, calls, action="deny", installed=True):
        repo.write(".memory-backlog/guards/hands-off.toml", f'action = "{action}"\n{GUARD}')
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
def test_an_instruction_reaches_the_model(repo, home, run, agent):
    repo.draft("rivers", description="Name every branch after a river")
    run("init", "--agent", agent)
    run("promote", "rivers", "--instruction")
    assert "Name every branch after a river" in str(getattr(clients, agent)(repo.root, home, []).requests)


def test_a_memory_is_mirrored_and_the_model_hears_of_it(repo, session):
    ran = session("claude", [("Write", {"file_path": "{memory}/squash.md", "content": memory()})])
    assert repo.path("squash").exists()
    assert "guard new squash" in str(ran.requests)


def test_replay_reads_the_transcript_that_claude_code_wrote(run, session):
    session("claude", [touch("claude", "allowed"), touch("claude", "forbidden")])
    replayed = run("guard", "replay", "--json").json
    assert replayed["calls"] == 2
    assert replayed["guards"] == [{"name": "hands-off", "commits": 0, "calls": 1}]
