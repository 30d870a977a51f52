import pytest

from memory_backlog.instruction_files import is_instruction_file


@pytest.mark.parametrize("path", ["AGENTS.md", "web/CLAUDE.md", ".claude/rules/a/b.md", "web/.cursor/rules/a.mdc"])
def test_files_that_an_agent_loads(path):
    assert is_instruction_file(path)


@pytest.mark.parametrize("path", ["docs/agents.md", "MY-AGENTS.md", "docs/build-instructions.md", ".claude/rules.md"])
def test_files_that_only_have_a_similar_name(path):
    assert not is_instruction_file(path)
