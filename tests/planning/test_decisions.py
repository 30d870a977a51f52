"""The decision table, row for row."""

from datetime import timedelta

import pytest

from memory_backlog.planning.claims import Observed
from memory_backlog.planning.issue import Fate, LinkedFix, Motive
from memory_backlog.planning.plan import Backlog, make_plan
from memory_backlog.planning.policy import Policy
from memory_backlog.planning.steps import CloseIssue, File, Record
from memory_backlog.planning.wording import digest
from tests.support.values import NOW, ago, entry, issue

DECLINED = "Issue #1 was closed as not planned by maintainer"


def decide(one, *issues, fate=None, others=(), **policy):
    """The plan for one entry, in words."""
    fates = {one.values.issue: Fate(fate)} if fate else {}
    seen = Observed({found.id: found for found in issues}, fates, {"acme/widgets"})
    plan = make_plan(Backlog([one], {one.slug, *others}), seen, Policy(**policy), NOW)
    return [*map(words, plan.changes), *("wait" for _ in plan.waits), *("note" for _ in plan.notes)]


def words(change):
    if isinstance(change, Record):
        return " ".join(str(value) for value in change.values if value)
    if isinstance(change, File):
        return f"{change.action} attempt {change.history.next_attempt}"
    return f"{change.action} {change.issue.id}" + (f" as {change.close_as}" if isinstance(change, CloseIssue) else "")


def opened(number, **more):
    return entry(status="issue-open", issue=number, **more)


def struck(number, **more):
    """Closed with no verdict, before the next was filed."""
    return issue(number, **{"closed": 99.5 - number} | more)


class TestWhatTheIssueFieldNames:
    def test_a_rename_moves_every_issue_and_the_named_one_last(self):
        assert decide(opened(1), struck(1, slug="old"), issue(2, "old")) == ["refresh 2", "refresh 1", "issue-open 2"]

    def test_a_persons_link_counts_but_is_never_edited_or_closed(self):
        assert decide(entry(issue=2), issue(1), issue(2, None)) == ["issue-open 2", "close 1 as duplicate"]
        assert decide(opened(1), issue(1, None, closed=3, fixed_in="#9")) == ["promoted 1 #9"]
        assert decide(entry(status="wontfix", issue=1), issue(1, None)) == []

    def test_a_transferred_issue_makes_it_wait_unless_it_is_pending(self):
        assert decide(opened(1), fate="transferred") == ["note"]
        assert decide(entry(issue=1), fate="transferred") == ["file attempt 1"]

    def test_another_repositorys_address_is_not_our_issue_of_that_number(self):
        assert decide(opened(1, issue_repo="acme/other"), issue(1, None, closed=3, fixed_in="#9")) == ["note"]
        assert decide(opened(1, issue_repo="Acme/Widgets"), issue(1, None)) == []

    def test_anything_else_dangles(self):
        assert decide(opened(7)) == ["file attempt 1", "note"]
        assert decide(opened(1), issue(1, "b", closed=3, fixed_in="#9"), others=["b"]) == ["file attempt 1", "note"]

    @pytest.mark.parametrize(
        ("created", "expected"), [(2, "file attempt 1"), (3, "promoted 1 #9"), (-1, "promoted 1 #9")]
    )
    def test_a_close_before_the_entry_existed_is_not_its_own(self, created, expected):
        assert decide(entry(created=ago(created).date()), issue(1, closed=3, fixed_in="#9")) == [expected]


class TestWhatACloseCountsAs:
    @pytest.mark.parametrize(
        ("close", "expected"),
        [
            ({"fixed_in": "#9", "by_app": True}, ["promoted 1 #9"]),
            ({"reason": "not_planned"}, [f"wontfix 1 {DECLINED}"]),
            ({"reason": "duplicate"}, ["wontfix 1 Issue #1 was closed as duplicate by maintainer"]),
            ({"reason": "not_planned", "closed_for": Motive.VERDICT}, ["file attempt 2"]),
            ({"reason": "not_planned", "by_app": True}, ["escalate attempt 2"]),
            ({"reason": "not_planned", "by": "Janitor"}, ["escalate attempt 2"]),
            ({"reason": "not_planned", "by": None}, ["escalate attempt 2"]),
            ({"reason": "completed"}, ["escalate attempt 2"]),
            ({"kind": "escalation"}, ["file attempt 2"]),
            ({"closer_is_hidden": True}, ["note"]),
        ],
    )
    def test_each_row(self, close, expected):
        assert decide(opened(1), issue(1, closed=3, **close), max_strikes=1, bot_logins={"janitor"}) == expected

    def test_the_loops_mark_says_nothing_of_a_close_after_a_reopening(self):
        closed_again = issue(1, reopened=5, closed=3, reason="not_planned", closed_for=Motive.DUPLICATE)
        assert decide(opened(1), closed_again) == [f"wontfix 1 {DECLINED}"]

    @pytest.mark.parametrize(
        ("other", "declines"),
        [
            (issue(2), False),
            (issue(2, closed=2), False),
            (issue(2, closed=9, reopened=8), False),
            (issue(2, closed=9), True),
        ],
    )
    def test_a_duplicate_declines_only_if_no_other_issue_was_open(self, other, declines):
        assert decide(opened(1), issue(1, closed=5, reason="duplicate"), other)[0].startswith("wontfix") is declines

    def test_a_duplicate_is_judged_by_what_was_open_at_the_time(self):
        issues = struck(1), issue(2, closed=3, reopened=5), issue(3, closed=5.5, reason="duplicate")
        assert decide(opened(2), *issues, max_strikes=2) == ["file attempt 4"]

    def test_a_declining_duplicate_ends_its_round_though_an_issue_was_filed_later(self):
        issues = struck(1), struck(2, reason="duplicate"), struck(3)
        assert decide(opened(3), *issues, max_strikes=2) == ["file attempt 4"]


class TestLiveEntries:
    def test_a_deleted_issue_is_replaced_at_once_if_it_was_the_newest(self):
        assert decide(opened(2), issue(1, closed=0, fixed_in="#9"), fate="deleted") == ["file attempt 2"]
        assert decide(opened(1), issue(2, closed=0), fate="deleted") == ["issue-open 2", "wait"]

    def test_refile_files_at_once_and_the_verdict_never_returns(self):
        fixed = issue(1, closed=0.1, fixed_in="#9")
        assert decide(entry(issue=1), fixed) == ["file attempt 2"]
        assert decide(entry(issue=1), fixed, issue(2, filed=0.1)) == ["issue-open 2"]
        assert decide(entry(issue=1), fixed, issue(2, closed=9, reopened=8)) == ["note"]

    def test_a_standing_verdict_is_applied_promoted_first_and_ours_are_closed(self):
        issues = issue(1), issue(2, closed=5, fixed_in="#9"), issue(3, closed=4, reason="not_planned")
        assert decide(opened(1), *issues) == ["promoted 2 #9", "close 1 as completed"]

    def test_with_auto_verdicts_off_it_waits_for_a_person(self):
        assert decide(entry(), issue(1, closed=5, fixed_in="#9"), auto_verdicts=False) == ["issue-open 1", "note"]

    def test_a_reopening_unseats_a_verdict_and_is_kept_over_a_lower_issue(self):
        issues = issue(1), issue(2, closed=5, fixed_in="#9"), issue(3, closed=6, reopened=4)
        assert decide(opened(1), *issues) == ["issue-open 3", "close 1 as duplicate"]

    def test_with_no_close_that_counts_it_is_filed(self):
        assert decide(entry()) == ["file attempt 1"]
        assert decide(entry(), issue(1, closed=0, closed_for=Motive.DUPLICATE)) == ["file attempt 2"]

    def test_it_waits_out_the_cooldown(self):
        assert decide(entry(), issue(1, closed=0.99)) == ["issue-open 1", "wait"]
        assert decide(opened(1), issue(1, closed=1)) == ["file attempt 2"]
        assert decide(opened(1), issue(1, closed=-1), cooldown=timedelta(0)) == ["file attempt 2"]

    def test_the_third_strike_escalates(self):
        assert decide(opened(2), struck(1), struck(2)) == ["file attempt 3"]
        assert decide(opened(3), struck(1), struck(2), struck(3)) == ["escalate attempt 4"]

    def test_twins_strike_once_and_hydraflows_issues_each_strike(self):
        assert decide(opened(3), struck(1), struck(2, attempt=1), struck(3, attempt=2)) == ["file attempt 3"]
        assert decide(opened(3), *(struck(number, attempt=0) for number in (1, 2, 3))) == ["escalate attempt 4"]

    @pytest.mark.parametrize("end", [{"kind": "escalation"}, {"fixed_in": "#9"}, {"closed_for": Motive.VERDICT}])
    def test_a_new_round_starts_with_no_strikes(self, end):
        assert decide(opened(4), struck(1), struck(2), struck(3, **end), struck(4)) == ["file attempt 5"]

    def test_a_changed_rule_refreshes_an_open_issue_that_has_a_bot_section(self):
        assert decide(opened(1), issue(1, digest="0" * 16)) == ["refresh 1"]
        assert decide(opened(1), issue(1, digest=digest(opened(1)))) == []
        assert decide(opened(1), issue(1, digest="0" * 16, closed=0)) == ["wait"]


class TestSettledEntries:
    def test_open_issues_are_closed_with_the_matching_reason(self):
        assert decide(entry(status="promoted"), issue(1)) == ["close 1 as completed"]
        assert decide(entry(status="wontfix"), issue(1), struck(2)) == ["close 1 as not_planned"]

    def test_reopening_the_issue_that_gave_the_verdict_takes_it_back(self):
        promoted, declined = (
            entry(status="promoted", promoted_in="#9"),
            entry(status="wontfix", wontfix_reason=DECLINED),
        )
        assert decide(promoted, issue(1, closed=5, reopened=4, fixed_in="#9")) == ["issue-open 1"]
        assert decide(declined, issue(1, closed=5, reopened=4, reason="not_planned")) == ["issue-open 1"]

    def test_a_verdict_that_was_given_again_after_a_reopening_stays(self):
        issues = issue(1, closed=5, reopened=4, fixed_in="#9"), issue(2, closed=3, fixed_in="#9")
        assert decide(entry(status="promoted", promoted_in="#9"), *issues) == ["note"]

    @pytest.mark.parametrize("close", [{}, {"fixed_in": "#8"}, {"reason": "not_planned"}])
    def test_any_other_reopening_is_a_note(self, close):
        assert decide(entry(status="promoted", promoted_in="#9"), issue(1, closed=5, reopened=4, **close)) == ["note"]


class TestALinkedFix:
    @staticmethod
    def linked(found, *merged):
        fixes = (LinkedFix(ago(days), f"#{number}") for number, days in enumerate(merged, 8))
        return found._replace(linked_fixes=tuple(fixes))

    def test_the_last_one_promotes_an_issue_that_was_closed_as_completed(self):
        assert decide(opened(1), self.linked(issue(1, closed=3), 4, 5)) == ["promoted 1 #8"]

    def test_it_may_be_merged_after_the_close(self):
        assert decide(opened(1), self.linked(issue(1, closed=3), 2)) == ["promoted 1 #8"]

    def test_it_does_nothing_while_the_issue_is_open(self):
        assert decide(opened(1), self.linked(issue(1), 2)) == []

    def test_it_does_not_outweigh_another_reason(self):
        assert decide(opened(1), self.linked(issue(1, closed=3, reason="not_planned"), 4)) == [f"wontfix 1 {DECLINED}"]
        stale = issue(1, closed=3, reason="not_planned", by_app=True)
        assert decide(opened(1), self.linked(stale, 4)) == ["file attempt 2"]

    def test_it_counts_only_if_it_was_merged_since_the_last_reopening(self):
        assert decide(opened(1), self.linked(issue(1, closed=3, reopened=5), 6)) == ["file attempt 2"]
        assert decide(opened(1), self.linked(issue(1, closed=3, reopened=5), 4)) == ["promoted 1 #8"]

    def test_a_reopening_takes_its_verdict_back_but_not_a_later_one_of_a_persons(self):
        promoted, reopened = entry(status="promoted", issue=1, promoted_in="#8"), issue(1, closed=5, reopened=3)
        assert decide(promoted, self.linked(reopened, 6)) == ["issue-open 1"]
        assert decide(promoted, self.linked(reopened, 2)) == ["note"]
