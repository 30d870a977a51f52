"""What `doctor` says of the guards and the block of rules."""

import pytest

from tests.support.memories import edit, write


@pytest.fixture
def warnings(run):
    def doctor():
        return [line for line in run("doctor", "--tracker", "local").out.splitlines() if line.startswith("warning")]

    return doctor


@pytest.mark.parametrize(
    ("path", "text", "told"),
    [
        (".gitignore", "CLAUDE.md\n", "CLAUDE.md: git ignores it"),
        (".gitignore", "AGENTS.md\n", "AGENTS.md: git ignores it"),
        ("web/.memory-backlog/guards/a.toml", "", "web/.memory-backlog/guards/a.toml: no guard is read from here"),
        ("CLAUDE.md", "Be kind.\n", "CLAUDE.md: without the import @AGENTS.md"),
        ("AGENTS.override.md", "Use tabs.\n", "AGENTS.override.md: Codex reads it in place of AGENTS.md"),
    ],
)
def test_what_keeps_the_rules_from_an_agent_is_named(repo, run, warnings, path, text, told):
    repo.draft("rivers")
    run("promote", "rivers", "--instruction")
    before = warnings()
    repo.write(path, text)
    [warning] = set(warnings()) - set(before)
    assert told in warning


def test_both_kinds_of_guard_are_counted_with_their_folders(repo, home, run):
    run("guard", "new", "no-force-push", "--recipe", "no-force-push")
    run("guard", "new", "no-co-author", "--recipe", "no-co-author", "--personal")
    out = run("doctor", "--tracker", "local").out
    assert "1 guard in .memory-backlog/guards" in out
    assert f"1 personal guard in {home}/.config/memory-backlog/guards" in out


def test_a_personal_guard_that_is_broken_or_fails_is_named_outside_a_checkout(home, run, warnings, monkeypatch):
    monkeypatch.chdir(home)
    run("init", "--global")
    run("guard", "new", "gentle", "--recipe", "no-force-push", "--personal")
    folder = home / ".config/memory-backlog/guards"
    edit(folder / "gentle.toml", "stops = [", 'stops = ["ls", ')
    write(folder / "typo.toml", "mesage = 1\n")
    broken, failing = warnings()
    assert str(folder / "typo.toml") in broken
    assert "`memory-backlog guard test gentle` says why" in failing


@pytest.mark.parametrize("place", ["guards/git/lost.toml", "lost.toml"])
def test_a_personal_guard_in_a_folder_that_is_never_read_is_named(home, warnings, place):
    folder = home / ".config/memory-backlog"
    write(folder / "config.toml", "")
    write(folder / place, "")
    [warning] = [line for line in warnings() if "no guard is read from here" in line]
    assert str(folder / place) in warning
