import json
import runpy
import sys
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.hook import quick_json

with patch.dict(sys.modules, _json=None):
    WITHOUT_THE_C_HALF = SimpleNamespace(**runpy.run_path(quick_json.__file__))

pytestmark = pytest.mark.parametrize("ours", [quick_json, WITHOUT_THE_C_HALF], ids=["with _json", "without"])

TEXT = st.text(st.characters(exclude_categories=()))
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8)


@given(value=VALUES, as_ascii=st.booleans())
def test_it_reads_what_json_writes(ours, value, as_ascii):
    assert ours.loads(json.dumps(value, ensure_ascii=as_ascii, indent=1).encode()) == value


@pytest.mark.parametrize("raw", [b"", b"{", b'{"a": "\\x"}', b'{"a": "\n"}', b"{'a': 1}", b"[" * 100_000], ids=range(6))
def test_it_refuses_what_json_refuses(ours, raw):
    with pytest.raises((ValueError, RecursionError)):
        json.loads(raw)
    assert ours.loads(raw) is None


@given(value=st.recursive(TEXT, lambda inner: st.dictionaries(TEXT, inner), max_leaves=8))
def test_it_writes_what_json_writes(ours, value):
    assert ours.dumps(value) == json.dumps(value)
