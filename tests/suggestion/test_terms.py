import pytest

from memory_backlog.suggestion.terms import Index, Term

BAN = Term("not drop|copy table")


@pytest.mark.parametrize(
    "text", ["Never drop a table", "do NOT copy the tables", "don\u2019t ever drop tables", "no_dropping_tables"]
)
def test_a_phrase_is_found_however_it_is_inflected_or_negated(text: str) -> None:
    assert BAN in Index([BAN]).find(text)


@pytest.mark.parametrize("text", ["If not, drop tables", "Note drop tables", "Never drop tablets", "Never drop"])
def test_a_phrase_is_not_found_across_clauses_or_in_other_words(text: str) -> None:
    assert Index([BAN]).find(text) == {}


def test_overlapping_phrases_and_shapes_are_all_found_where_they_start() -> None:
    noun, flag = Term("table"), Term(shape=r"--\w+")
    assert Index([BAN, noun, flag]).find("So never drop tables --fast") == {BAN: 3, noun: 14, flag: 21}
