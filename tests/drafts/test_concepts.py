import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.drafts.concepts import may_mention, read_concepts
from tests.support.values import made_of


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
    assert ", ".join(" ".join(clause) for clause in read_concepts(sentence)) == concepts


@given(
    made_of("never ", "git ", "add ", ". ", "-A ", "force", "-", "push", "commit ", "推送", "커밋", "ない", ",", " ")
    | st.text()
)
def test_the_quick_look_misses_no_concept(text):
    for concept in {concept.removeprefix("-") for clause in read_concepts(text) for concept in clause}:
        if concept in ("commit", "push", "force", "add-all"):
            assert may_mention(text, frozenset({concept}))
