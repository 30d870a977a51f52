from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.mirror.entry import Priority
from memory_backlog.planning.claims import Observed
from memory_backlog.planning.plan import Backlog, make_plan
from memory_backlog.planning.policy import Policy
from memory_backlog.planning.steps import CloseIssue, File, Record
from memory_backlog.planning.wording import digest
from tests.support.values import NOW, entry, issue


def plan_for(entries, issues=(), blocked=None, **policy):
    backlog = Backlog(entries, {one.slug for one in entries}, blocked or {})
    return make_plan(backlog, Observed({one.id: one for one in issues}, {}), Policy(**policy), NOW)


def slugs(plan):
    return [change.entry.slug for change in plan.changes]


def test_escalations_go_first_then_refilings_then_the_oldest():
    entries = [entry("a"), entry("b", created=date(2021, 1, 1)), entry("c", created=date(2020, 1, 1))]
    entries += [entry("again"), entry("stuck"), entry("z")]
    issues = [issue(1, "again", closed=9), issue(2, "stuck", closed=97.5), issue(3, "stuck", closed=9)]
    assert slugs(plan_for(entries, issues, max_strikes=2)) == ["stuck", "again", "c", "b", "a"]


def test_priority_orders_first_filings_before_their_age():
    old = entry("low", created=date(2020, 1, 1), priority=Priority.LOW)
    assert slugs(plan_for([old, entry("normal"), entry("urgent", priority=Priority.HIGH)])) == [
        "urgent",
        "normal",
        "low",
    ]


def test_priority_does_not_move_a_refiling():
    entries = [entry("a", priority=Priority.LOW), entry("b"), entry("new", priority=Priority.HIGH)]
    assert slugs(plan_for(entries, [issue(1, "a", closed=9), issue(2, "b", closed=9)])) == ["a", "b", "new"]


def test_a_record_is_named_after_what_it_writes():
    issues = [issue(1, "a", closed=1, fixed_in="#9"), issue(2, "b", closed=1, reason="not_planned"), issue(3, "c")]
    plan = plan_for([entry(slug) for slug in "abc"], issues)
    assert [change.action for change in plan.changes] == ["promote", "wontfix", "record"]


def test_max_open_issues_holds_back_first_filings_only():
    entries = [entry("again"), entry("new"), entry("newer"), entry("open", "issue-open", 2)]
    issues = [issue(1, "again", closed=9), issue(2, "open")]
    assert slugs(plan_for(entries, issues, max_open_issues=1)) == ["again"]
    assert slugs(plan_for(entries, issues, max_open_issues=3)) == ["again", "new"]


def test_an_issue_that_this_tick_closes_makes_room():
    assert slugs(plan_for([entry("done", "wontfix"), entry("new")], [issue(1, "done")], max_open_issues=1)) == [
        "done",
        "new",
    ]


def test_skipped_entries_and_their_issues_are_left_alone():
    entries = [entry("parked", "wontfix", is_parked=True), entry("blocked"), entry("numbered", issue=5)]
    plan = plan_for(entries, [issue(1, "parked")], blocked={"blocked": "it is not committed"}, is_local=True)
    assert plan.changes == []
    assert len(plan.skipped) == 3
    assert plan.notes == []


def test_an_entry_with_a_credential_is_a_problem_that_does_not_quote_it():
    token = "ghp_" + "aB3" * 6 + "Zq8xW1" * 3
    plan = plan_for([entry(description=f"Use {token}")])
    assert plan.changes == []
    assert "GitHub" in plan.unsafe[0].message
    assert token not in plan.unsafe[0].message


def test_a_credential_is_a_problem_even_in_a_comment_of_an_entry_at_rest():
    frontmatter = "# ghp_" + "aB3" * 6 + "Zq8xW1" * 3
    assert len(plan_for([entry(status="promoted", frontmatter=frontmatter)]).unsafe) == 1


def test_on_a_status_branch_only_a_verdict_that_an_issue_gave_is_acted_on():
    entries = [entry("a", "promoted", 1, "#9"), entry("b", "promoted", 2, "by hand")]
    issues = {1: issue(1, closed=5, reopened=4, fixed_in="#9"), 2: issue(2, "b")}
    backlog = Backlog(entries, {"a", "b"}, dict.fromkeys("ab", "unmerged"), on_status_branch={"a", "b"})
    assert slugs(make_plan(backlog, Observed(issues, {}), Policy(), NOW)) == ["a"]


def test_an_open_issue_with_no_mirror_is_a_note():
    plan = plan_for([], [issue(1, "gone"), issue(2, "gone", closed=1), issue(3, None)])
    assert [note.message for note in plan.notes] == ["#1 is open, but gone has no mirror"]
    assert plan.changes == []


def test_the_first_claimant_of_a_renamed_mirrors_issue_wins():
    plan = plan_for([entry("b", "issue-open", 1), entry("c", "issue-open", 1)], [issue(1, "a")])
    assert [(change.entry.slug, change.action) for change in plan.changes] == [("b", "refresh"), ("c", "file")]


DAYS = st.none() | st.integers(0, 50)
ISSUES = st.lists(
    st.fixed_dictionaries(
        {
            "slug": st.sampled_from(["a", "b", "old", None]),
            "digest": st.sampled_from([None, digest(entry("a"))]),
            "closed": DAYS,
            "reopened": DAYS,
            "reason": st.sampled_from(["completed", "not_planned", "duplicate"]),
            "fixed_in": st.sampled_from([None, "#99"]),
            "kind": st.sampled_from(["backlog", "escalation"]),
        }
    ),
    max_size=6,
).map(lambda rows: [issue(number, **row) for number, row in enumerate(rows, 1)])
STATES = st.tuples(st.sampled_from(["pending", "issue-open", "promoted", "wontfix"]), st.none() | st.integers(1, 7))


@given(STATES, STATES, ISSUES, st.randoms())
def test_whatever_is_observed_the_plan_keeps_its_promises(a, b, issues, random):
    entries = [entry("a", *a), entry("b", *b)]
    plan = plan_for(entries, issues, max_issues=1)
    assert sum(isinstance(change, File) for change in plan.changes) <= 1
    for change in plan.changes:
        if isinstance(change, File):
            assert not change.entry.values.has_verdict
            assert not any(one.is_open and one.slug == change.entry.slug for one in issues)
        elif isinstance(change, CloseIssue):
            assert change.issue.is_open
            assert change.issue.reopened_at is None
        elif isinstance(change, Record):
            assert not change.entry.values.has_verdict
        assert isinstance(change, File | Record) or change.issue.marks
    assert plan_for(entries, random.sample(issues, len(issues)), max_issues=1).changes == plan.changes
