import json

import pytest

from memory_backlog.agents.hooks_file import calls_guard_hook
from memory_backlog.agents.registry import AGENTS
from tests.support.memories import write

AFTER = "after a command"


def settings(event, command="memory-backlog guard hook"):
    return json.dumps({"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}})


@pytest.mark.parametrize("name", AGENTS)
@pytest.mark.parametrize("flags", [[], ["--global"]])
def test_what_init_registers_is_found(repo, run, name, flags):
    assert not calls_guard_hook(AGENTS[name], AFTER, str(repo.root))
    run("init", "--agent", name, *flags)
    assert calls_guard_hook(AGENTS[name], AFTER, str(repo.root))


@pytest.mark.parametrize(
    "text", [settings("PreToolUse"), settings("PostToolUse", "memory-backlog hook"), f"//\n{settings('PostToolUse')}"]
)
def test_another_event_another_hook_and_a_file_that_the_agent_drops_do_not_count(repo, text):
    repo.write(".claude/settings.json", text)
    assert not calls_guard_hook(AGENTS["claude"], AFTER, str(repo.root))


@pytest.mark.parametrize(("file", "is_read"), [("settings.json", False), ("settings.local.json", True)])
def test_from_a_subfolder_claude_code_reads_only_the_local_file(repo, file, is_read):
    repo.write(f".claude/{file}", settings("PostToolUse"))
    assert calls_guard_hook(AGENTS["claude"], AFTER, str(repo.root), str(repo.root / "docs")) is is_read


def test_copilot_does_not_read_claude_codes_user_file(home):
    write(home / ".claude/settings.json", settings("PostToolUse"))
    assert calls_guard_hook(AGENTS["claude"], AFTER, None)
    assert not calls_guard_hook(AGENTS["copilot"], AFTER, None)
