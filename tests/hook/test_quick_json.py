import json

from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.hook import quick_json

TEXT = st.text(st.characters(exclude_categories=()))
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()


@given(
    st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8),
    st.booleans(),
)
def test_it_reads_what_json_writes(value, as_ascii):
    assert quick_json.loads(json.dumps(value, ensure_ascii=as_ascii, indent=1).encode()) == value


@given(st.recursive(TEXT, lambda inner: st.dictionaries(TEXT, inner), max_leaves=8))
def test_it_writes_what_json_writes(value):
    assert quick_json.dumps(value) == json.dumps(value)
