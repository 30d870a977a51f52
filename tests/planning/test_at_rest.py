"""`is_at_rest` is a short cut past the decision table, so it must never hide a step."""

from hypothesis import find, given, settings
from hypothesis import strategies as st

from memory_backlog.planning.claims import Observed, claims
from memory_backlog.planning.decisions import by_the_table, decide, is_at_rest
from memory_backlog.planning.issue import Fate, Motive
from memory_backlog.planning.policy import Policy
from memory_backlog.planning.wording import digest
from tests.support.values import NOW, entry, issue

DAYS_AGO = st.none() | st.integers(0, 3)
ENTRIES = st.builds(
    entry,
    status=st.sampled_from(["issue-open", "pending", "promoted", "wontfix"]),
    issue=st.sampled_from([1, 1, 2, None]),
    promoted_in=st.sampled_from([None, "#9"]),
    issue_repo=st.sampled_from([None, None, "acme/other"]),
)
ISSUES = st.fixed_dictionaries(
    {
        "slug": st.sampled_from(["a", "a", "renamed", None]),
        "digest": st.sampled_from([digest(entry()), digest(entry()), "outdated", None]),
        "closed": DAYS_AGO,
        "reopened": DAYS_AGO,
        "kind": st.sampled_from(["backlog", "escalation"]),
        "reason": st.sampled_from(["completed", "not_planned", "duplicate"]),
        "fixed_in": st.sampled_from([None, "#9"]),
        "closed_for": st.none() | st.sampled_from(Motive),
    }
)
POLICIES = st.builds(Policy, max_strikes=st.integers(1, 3), auto_verdicts=st.booleans())


@st.composite
def some_claim(draw):
    issues = {number: issue(number, **parts) for number, parts in enumerate(draw(st.lists(ISSUES, max_size=3)), 1)}
    fates = {number: draw(st.sampled_from(Fate)) for number in (1, 2) if number not in issues}
    return next(claims([draw(ENTRIES)], {"a"}, Observed(issues, fates, {"acme/widgets"}), NOW.date()))


@settings(max_examples=1000)
@given(some_claim(), POLICIES)
def test_the_short_cut_decides_as_the_table_does(claim, policy):
    assert decide(claim, policy, NOW) == by_the_table(claim, policy, NOW)


def test_the_claims_above_include_an_open_entry_at_rest():
    claim = find(some_claim(), lambda claim: is_at_rest(claim) and not claim.entry.values.has_verdict)
    assert claim.issues[0].is_open
