import pytest

from memory_backlog.suggestion import Rule
from memory_backlog.suggestion.passages import QUOTE_LIMIT, is_english, passages, quote


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("Water the\nferns. Then rest.", "Water the\nferns"),
        ("Water plants, e.g. ferns, daily. Then rest.", "Water plants, e.g. ferns, daily"),
        ("# Ferns\n\n1. Water them\n\n2. Rest", "Water them"),
        ("```sh\nwater --all\n```\nWater the ferns", "Water the ferns"),
        ("**Why:** the ferns died.", ""),
        ("## Why\n\nThe ferns died.", ""),
    ],
)
def test_the_first_sentence_is_prose_from_before_the_story(body: str, sentence: str) -> None:
    assert passages(Rule("", "", body))[2] == sentence


@pytest.mark.parametrize(
    ("text", "english"),
    [("Short answers", True), ("Never ask José for the de facto plan", True), ("Das ist nicht gut", False)],
)
def test_text_is_english_unless_it_shows_another_language(text: str, english: bool) -> None:
    assert is_english(text) is english


def test_a_quote_from_a_long_clause_keeps_the_cue_and_whole_words() -> None:
    passage = "lorem " * 30 + "never rebase" + " ipsum" * 30
    words = quote(passage, passage.index("never"))
    assert words.startswith("never rebase")
    assert words.endswith(" ipsum")
    assert len(words) <= QUOTE_LIMIT
