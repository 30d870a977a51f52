"""What `doctor` says of the guards and the block of rules."""

import pytest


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
