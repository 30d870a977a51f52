from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.backlog.levels import Level
from memory_backlog.backlog.overview import Overview
from memory_backlog.cli.job_summary import markdown
from memory_backlog.cli.status.bar import LOOKS, bar

WIDGETS = Overview(Counter({Level.GUARDED: 1, Level.CLAIMED: 3}), ["@team <b>"])


@given(st.dictionaries(st.sampled_from(Level), st.integers(1, 10_000), min_size=1), st.booleans())
def test_the_bar_is_full_and_shows_each_level_apart_without_colour(levels, ascii_only):
    drawn = bar(Counter(levels), 40, ascii_only).plain
    assert len(drawn) == 40
    assert len(set(drawn)) == len(levels)


def test_the_bar_is_in_proportion():
    assert bar(WIDGETS.levels, 40).plain == LOOKS[Level.GUARDED].block * 10 + LOOKS[Level.CLAIMED].block * 30


def test_a_summary_has_a_chart_and_names_relapses_as_text():
    summary = markdown({"acme/widgets": WIDGETS})
    assert "## 1 of 4 rules held (25%)" in summary
    assert '```mermaid\npie showData\n    "guarded" : 1\n    "claimed" : 3\n```\n' in summary
    assert "\n- `@team <b>`\n" in summary


def test_several_repositories_get_a_row_each_and_a_total():
    summary = markdown({"acme/widgets": WIDGETS, "acme/gadgets": WIDGETS})
    assert "| `acme/gadgets` | 1 | 3 |\n" in summary
    assert "| **Total** | 2 | 6 |\n" in summary


def test_with_no_entries_there_is_no_summary():
    assert markdown({"acme/widgets": Overview(Counter(), [])}) == ""
