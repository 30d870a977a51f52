import pytest

from benchmarks.drafts.__main__ import memories, score_memory
from memory_backlog.drafts.recipes import SUBJECTS
from memory_backlog.guards.recipes import recipe_names


@pytest.mark.parametrize("memory", memories(), ids=lambda memory: memory["description"])
def test_a_memory_gets_the_recipes_that_it_asks_for_and_no_other(memory):
    result = score_memory(memory)
    assert not result.wrong
    assert result.is_held == result.asks


def test_every_recipe_that_can_be_asked_for_exists():
    assert {subject.recipe for subject in SUBJECTS} <= set(recipe_names())
