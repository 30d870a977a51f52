"""`init --global`"""

import json
import subprocess
import sys

import pytest

from memory_backlog.agents.hooks_file import hooks_in, parse_settings
from memory_backlog.agents.registry import AGENTS
from tests.support.memories import write

FILES = {
    "claude": ".claude/settings.json",
    "copilot": ".copilot/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
}


@pytest.fixture(autouse=True)
def outside_a_checkout(home, monkeypatch):
    monkeypatch.chdir(home)


@pytest.fixture
def install_at(monkeypatch):
    def install(script):
        write(script, "#!/bin/sh\n").chmod(0o755)
        monkeypatch.setattr(sys, "argv", [str(script)])
        return script

    return install


def hooks(path):
    return list(hooks_in(parse_settings(path.read_text())))


def all_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("before", [None, "{}\n", '{ "hooks": {"Stop": []},\r\n"a": ["\\u00e9", 1.0] }'])
def test_every_event_is_registered_once_and_remove_leaves_home_as_it_was(home, run, name, before):
    if before:
        write(home / FILES[name], before)
    as_it_was = all_files(home)
    run("init", "--global", "--agent", name)
    assert "wrote" not in run("init", "--global", "--agent", name).out
    events = [hook.event for hook in hooks(home / FILES[name]) if "guard hook" in hook.command]
    assert sorted(events) == sorted(AGENTS[name].events)
    run("init", "--global", "--remove", "--agent", name)
    assert all_files(home) == as_it_was


def test_it_writes_nothing_to_the_checkout_that_it_is_run_in(repo, run, monkeypatch):
    monkeypatch.chdir(repo.root)
    before = all_files(repo.root)
    run("init", "--global")
    assert all_files(repo.root) == before


def test_it_says_what_an_agent_needs_and_the_next_command(run):
    out = run("init", "--global", "--agent", "codex").out
    assert "in Codex, trust the hook" in out
    assert "guard new no-co-author --personal" in out


@pytest.mark.parametrize(
    ("name", "variable", "file"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json"),
        ("copilot", "COPILOT_HOME", "settings.json"),
        ("codex", "CODEX_HOME", "hooks.json"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
    ],
)
def test_the_agents_own_variable_moves_the_file(home, run, monkeypatch, name, variable, file):
    monkeypatch.setenv(variable, str(home / "elsewhere"))
    run("init", "--global", "--agent", name)
    assert list(all_files(home)) == [home / "elsewhere" / file]


@pytest.mark.parametrize("name", ["gemini", "copilot"])
def test_comments_stay_where_the_agent_allows_them(home, run, name):
    path = write(home / FILES[name], before := '// Mine\n{\n  "theme": "dark" /* at night */\n}\n')
    run("init", "--global", "--agent", name)
    assert hooks(path)
    run("init", "--global", "--remove", "--agent", name)
    assert path.read_text() == before


def test_a_link_stays_a_link_and_its_file_keeps_its_mode(home, run):
    real = write(home / "dotfiles/claude.json", "{ }")
    real.chmod(0o600)
    (link := home / FILES["claude"]).parent.mkdir()
    link.symlink_to("../dotfiles/claude.json")
    run("init", "--global")
    assert hooks(real)
    run("init", "--global", "--remove")
    assert link.is_symlink()
    assert real.read_text() == "{ }"
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_link_is_not_left_leading_nowhere(home, run):
    run("init", "--global")
    link = home / FILES["claude"]
    link.symlink_to(link.rename(home / "dotfiles.json"))
    run("init", "--global", "--remove")
    assert json.loads(link.read_text()) == {}


@pytest.mark.parametrize("flags", [[], ["--remove"]])
@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_text('{"a": 1,}'),
        lambda path: path.write_text("{}", "utf-16"),
        lambda path: path.mkdir(),
        lambda path: path.symlink_to(path.name),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone_and_so_are_the_others(home, run, damage, flags):
    (path := home / FILES["gemini"]).parent.mkdir()
    damage(path)
    before = all_files(home)
    error = run("init", "--global", "--agent", "claude", "--agent", "gemini", *flags, code=1).err
    assert str(path) in error
    assert "The file was not changed" in error
    assert all_files(home) == before


@pytest.mark.parametrize("name", FILES)
def test_a_program_that_is_gone_blocks_nothing_and_says_nothing(home, run, install_at, name):
    script = install_at(home / "bin/memory-backlog")
    run("init", "--global", "--agent", name)
    script.unlink()
    for command in {hook.command for hook in hooks(home / FILES[name])}:
        assert subprocess.check_output(command, shell=True, input=b"{}", stderr=subprocess.STDOUT) == b""


def test_after_a_move_one_run_mends_every_agent(home, run, install_at):
    run("init", "--global", "--agent", "claude", "--agent", "codex")
    script = install_at(home / "new/memory-backlog")
    run("init", "--global")
    assert {hook.command.split()[0] for hook in hooks(home / FILES["codex"])} == {f"'{script}'"}


def test_remove_without_global_says_that_the_global_hook_stays(repo, run, monkeypatch):
    monkeypatch.chdir(repo.root)
    run("init", "--global")
    assert "`memory-backlog init --global --remove`" in run("init", "--remove").out


def test_remove_names_the_agents_that_still_have_the_hook(run):
    run("init", "--global", "--agent", "claude", "--agent", "codex")
    assert "`memory-backlog init --global --agent codex --remove`" in run("init", "--global", "--remove").out


@pytest.mark.parametrize("note", ["{", '{"hooks": "nonsense"}', '{"hooks": []}'])
def test_a_damaged_note_of_what_was_empty_damages_no_settings(home, run, note):
    path = write(home / FILES["claude"], '{"model": "x", "hooks": {}}')
    run("init", "--global")
    [stored] = all_files(home / ".local/state")
    stored.write_text(note)
    run("init", "--global", "--remove")
    assert path.read_text() == '{"model": "x"}'
