import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from memory_backlog.asking.program import NoAnswer, agent_program, command_program, installed_agents
from memory_backlog.errors import UsageError
from tests.support.scripted_agent import ScriptedAgent

SERVERS = {"codex": [{"name": 'my "notes"'}], "copilot": {"mcpServers": {"notes": {}}}}


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Puts a script on PATH under an agent's name. If that client is first asked for its servers, it lists one."""

    def install(name, *answers):
        agent = ScriptedAgent(tmp_path, *[json.dumps(SERVERS.get(name))] * (name in SERVERS), *answers)
        (tmp_path / name).write_text(f'#!/bin/sh\nexec {agent.command} "$@"\n')
        (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        return agent

    return install


def failure_of(command, timeout=60):
    with pytest.raises(NoAnswer) as raised:
        command_program(command, timeout).ask("A question.")
    return raised.value


def test_it_runs_in_an_empty_folder_that_is_gone_afterwards(tmp_path):
    agent = ScriptedAgent(tmp_path, "Yes.")
    assert command_program(agent.command, 60).ask("Why?").out == "Yes.\n"
    [request] = agent.requests
    assert request["prompt"] == "Why?"
    assert request["files"] == []
    assert not Path(request["folder"]).parent.exists()


def test_a_long_prompt_arrives_whole_while_the_program_is_already_printing():
    assert command_program("cat", 60).ask("é" * 400_000).out == "é" * 400_000


def test_a_program_need_not_read_the_prompt():
    assert command_program("echo Yes.", 60).ask("x" * 400_000).out == "Yes.\n"


def test_a_program_is_found_from_the_users_folder(tmp_path, monkeypatch):
    (tmp_path / "ask").write_text("#!/bin/sh\necho Yes.\n")
    (tmp_path / "ask").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    assert command_program("./ask", 60).ask("").out == "Yes.\n"


def test_a_child_that_holds_the_output_open_does_not_hold_up_the_answer():
    assert command_program("sh -c 'sleep 600 & echo Yes.'", 60).ask("").out == "Yes.\n"


def test_a_failure_has_the_status_and_both_streams():
    failure = failure_of("sh -c 'echo out; echo err >&2; exit 3'")
    assert "exit status 3" in str(failure)
    assert failure.output == ("out\n", "err\n")


def test_a_missing_program_is_named():
    assert "no-such-agent was not found" in str(failure_of("no-such-agent"))


def test_endless_output_is_cut_off():
    assert "more than 1 MiB" in str(failure_of("yes"))


def test_a_program_that_ignores_the_request_to_end_is_ended():
    assert "did not answer in 0.5 s" in str(failure_of("""sh -c "trap '' TERM; sleep 600" """, timeout=0.5))


@pytest.mark.parametrize("command", ["", " ", "ask 'open"])
def test_a_command_that_has_no_words_is_a_usage_error(command):
    with pytest.raises(UsageError, match="--with-command"):
        command_program(command, 60)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("claude", "--tools '' --strict-mcp-config --safe-mode"),
        ("claude", "--disallowedTools 'Read(//**)'"),
        ("codex", r"""-c 'mcp_servers={"my \"notes\""={enabled=false}}' --disable shell_tool"""),
        ("gemini", "--allowed-mcp-server-names none -e none"),
        ("copilot", "--available-tools=none"),
        ("copilot", "--disable-mcp-server=notes"),
    ],
)
def test_each_client_is_started_with_its_tools_and_servers_off(client, name, wanted):
    agent = client(name, "NONE")
    agent_program(name, 60).ask("Why?")
    assert wanted in shlex.join(agent.requests[-1]["arguments"])
    assert agent.requests[-1]["files"] == []


@pytest.mark.parametrize(("name", "sent"), [("gemini", r"\@notes $deploy"), ("codex", "@notes $\u2060deploy")])
def test_what_would_fetch_another_file_is_escaped_and_comes_back_as_it_was(client, name, sent):
    agent = client(name, sent)
    assert agent_program(name, 60).ask("@notes $deploy").out == "@notes $deploy\n"
    assert agent.prompts[-1] == sent


def test_a_client_that_rejects_an_option_is_not_asked_with_fewer(tmp_path, client):
    client("claude")
    (tmp_path / "claude").write_text(f"#!/bin/sh\necho started >> {tmp_path}/log; exit 2\n")
    with pytest.raises(NoAnswer, match="rejects an option"):
        agent_program("claude", 60).ask("")
    assert (tmp_path / "log").read_text() == "started\n"


def test_a_client_that_cannot_list_its_servers_is_not_asked(tmp_path, client):
    client("codex")
    agent = ScriptedAgent(tmp_path, "No such command.")
    with pytest.raises(NoAnswer, match="MCP servers"):
        agent_program("codex", 60).ask("Why?")
    assert agent.prompts == [""]


@pytest.mark.parametrize("own", ["", "GEMINI_MODEL=mine\n"])
def test_the_nearest_env_file_above_gemini_is_the_users_own(tmp_path, home, client, own):
    client("gemini")
    (tmp_path / "gemini").write_text(f"#!{sys.executable}\nprint(open('../.env').read(), end='')\n")
    if own:
        os.mkdir(home / ".gemini")
        (home / ".gemini/.env").write_text(own)
    assert agent_program("gemini", 60).ask("").out == own


def test_only_agents_on_the_path_are_installed(client):
    client("gemini")
    assert installed_agents() == ["gemini"]
