from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.recipes.__main__ import NO_RECIPE, read_rules
from memory_backlog.guards.recipes import recipe_names
from memory_backlog.suggestion.concepts import clauses, may_mention
from memory_backlog.suggestion.recipes import SUBJECTS, recipe_for
from tests.support.steps import within_steps
from tests.support.values import entry, made_of

RULES = read_rules(Path(__file__).parents[2] / "benchmarks/recipes/rules.tsv")


@pytest.mark.parametrize(("rule", "right"), RULES, ids=[rule.description for rule, _ in RULES])
def test_a_rule_gets_the_recipe_that_it_asks_for_and_no_other(rule, right):
    assert (recipe_for(rule) or NO_RECIPE) in right


def test_an_english_slug_speaks_for_a_rule_in_an_unknown_language():
    assert recipe_for(entry("feedback-no-emoji", name="Hymiöt", description="Älä käytä hymiöitä")) == "no-emoji"


def test_a_rule_with_no_description_is_read_from_its_body():
    assert recipe_for(entry(body="- Never force-push.\n")) == "no-force-push"


@pytest.mark.parametrize("description", ["Release on Mondays. No emoji.", "Slides: dark, wide, short, no emoji"])
def test_an_aside_gets_no_recipe(description):
    assert recipe_for(entry(description=description)) is None


def test_the_story_behind_a_rule_is_not_read():
    assert recipe_for(entry(description="Push on Mondays", body="**Why:** we never push without asking.")) is None


def test_every_recipe_that_is_suggested_exists():
    assert {subject.recipe for subject in SUBJECTS} <= set(recipe_names())


def test_the_recipe_that_a_rule_repeats_wins():
    assert recipe_for(entry("never-push", description="No emoji, and never push")) == "ask-before-push"


@pytest.mark.parametrize(
    ("sentence", "concepts"),
    [
        ("Never commit secrets without asking", "not -commit -? without ask"),
        ("Nunca commitar segredos sem perguntar", "not -commit -? without ask"),
        ("Pushing is forbidden but commit", "-push not, commit"),
        ("Never skip tests", "not test"),
        ("No red green blue emoji", "not -? -? -? emoji"),
    ],
)
def test_a_sentence_is_read_as_clauses_of_concepts(sentence, concepts):
    assert ", ".join(" ".join(clause) for clause in clauses(sentence)) == concepts


@given(
    made_of("never ", "git ", "add ", ". ", "-A ", "force", "-", "push", "commit ", "推送", "커밋", "ない", ",", " ")
    | st.text()
)
def test_the_quick_look_misses_no_concept(text):
    for concept in {concept.removeprefix("-") for clause in clauses(text) for concept in clause}:
        if concept in ("commit", "push", "force", "add-all"):
            assert may_mention(text, frozenset({concept}))


@pytest.mark.parametrize("filler", ["never ", "-", "提", "a"])
def test_a_megabyte_of_noise_gets_no_recipe(filler):
    text = filler * (2**20 // len(filler))
    with within_steps(300_000):
        assert recipe_for(entry(name=text, description=text, body=text)) is None
