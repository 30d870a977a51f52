import tomllib

from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.guards.writing import keys


@given(st.text(min_size=1))
def test_any_text_stays_one_string(text):
    assert tomllib.loads(keys({"message": text, "stops": [{"path": text}]})) == {
        "message": text,
        "stops": [{"path": text}],
    }


@given(st.text())
def test_nothing_unprintable_is_written(text):
    assert keys({"message": text}).rstrip("\n").isprintable()


def test_a_list_of_one_is_a_string_and_an_empty_one_is_left_out():
    assert keys({"run": ["make"], "with": []}) == 'run = "make"\n'


def test_a_long_list_has_one_item_on_each_line():
    assert keys({"run": ["a" * 60, "b" * 60]}).count("\n") == 4
