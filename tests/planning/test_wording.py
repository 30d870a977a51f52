import re
from dataclasses import replace

import pytest

from memory_backlog.mirror.entry import Status, Values
from memory_backlog.planning import markers, wording
from memory_backlog.planning.history import History
from memory_backlog.planning.issue import IssueKind
from memory_backlog.planning.policy import Policy
from memory_backlog.planning.steps import CloseIssue, File, Refresh
from memory_backlog.planning.tracker import RateLimited
from memory_backlog.planning.wikilinks import LinkTargets
from tests.support.values import CONTEXT, LABELS, entry, issue


def new_issue(one, *issues, kind=IssueKind.BACKLOG, mentions=None, **context):
    filing = File(one, History.of(issues, Policy()), kind, is_first=not issues, reason="")
    return wording.new_issue(filing, mentions or {}, replace(CONTEXT, **context))


def marks(body):
    return markers.recognise(1, "", body, (), True, LABELS)


def test_the_digest_of_format_1_never_changes():
    assert wording.digest(entry(description="Why", kind="lint")) == "5f94bacd06b8ce9f"


def test_a_body_has_all_that_the_work_needs():
    body = new_issue(entry("a b", description="Reviewers read each commit")).body
    assert body.startswith("<!-- memory-backlog slug=a%20b attempt=1 kind=backlog -->\n")
    assert "Reviewers read each" in body
    assert "Fold them in." in body
    assert "/blob/main/mirrors/a%20b.md)" in body
    assert "not planned" in body
    assert "wontfix 'a b' --reason" in body


def test_nothing_claims_that_the_rule_is_not_enforced():
    assert "nothing enforces" not in new_issue(entry()).body
    assert "nothing enforces" not in str(wording.label_looks(LABELS))


@pytest.mark.parametrize(
    "link",
    [
        "feedback_no_mocks",
        "feedback_no_mocks.md",
        "feedback-no-mocks",
        "no-mocks",
        "Use a real database",
        "no_mocks#why",
    ],
)
def test_a_link_to_another_memory_leads_to_its_mirror(link):
    targets = LinkTargets([entry("feedback-no-mocks", name="Use a real database")])
    body = new_issue(entry(body=f"See [[{link}]] and [[project_notes]]."), link_targets=targets).body
    assert f"See [`{link}`]({CONTEXT.files_url}/mirrors/feedback-no-mocks.md) and [[project_notes]]." in body


def test_a_slug_beats_another_entrys_name():
    assert LinkTargets([entry("tests"), entry("other", name="Tests")]).find("tests").slug == "tests"


@pytest.mark.parametrize(
    ("name", "description", "shown"),
    [
        ("keep_it-small", "Keep it small", "Keep it small"),
        ("a", "Why", "Why"),
        ("a-b", "", "a-b"),
        ("TDD", "Why", "TDD"),
    ],
)
def test_the_description_stands_in_for_a_name_that_is_a_slug(name, description, shown):
    assert new_issue(entry(name=name, description=description)).title == f"Memory backlog: {shown}"


@pytest.mark.parametrize("unit", ["word ", "Ask @a. ", "\U0001f680", "`"])
def test_long_text_is_cut_to_githubs_limits_with_a_pointer(unit):
    long = entry(name=unit * 300, body=unit * (66_000 // len(unit)))
    filed = new_issue(long)
    assert len(filed.title.encode("utf-16-le")) <= 2 * 256
    assert 5_000 < len(filed.body.encode("utf-16-le")) // 2 <= 65_536
    assert "cut to fit" in filed.body
    assert marks(filed.body).digest == wording.digest(long)


def test_earlier_attempts_and_weak_evidence_are_shown():
    issues = issue(1, closed=50, by=None), issue(2, closed=9, fixed_in="#7")
    body = new_issue(entry(), *issues, kind=IssueKind.ESCALATION, mentions={1: ["#8"]}).body
    assert "- #1: closed as completed on 2026-04-12; mentioned by merged #8" in body
    assert "by `maintainer`; its verdict was taken back" in body
    assert "`memory-backlog promote a '#8'`" in body
    assert "weak evidence" not in new_issue(entry(), *issues).body


def test_every_label_that_we_set_has_a_description_that_github_takes():
    used = {label for kind in IssueKind for label in new_issue(entry(), kind=kind).labels} | set(
        wording.PAUSE_ISSUE.labels
    )
    assert {name for name, (_, description) in wording.label_looks(LABELS).items() if len(description) <= 100} == used


def test_a_rate_limit_says_how_long_it_lasts():
    assert RateLimited(90).seconds == 90
    assert "90 s" in str(RateLimited(90))


def test_a_local_issue_says_how_to_close_a_file():
    assert "set `state` to `closed`" in new_issue(entry(), files_url=None).body


def test_a_rule_that_quotes_our_comments_cannot_end_its_section_early():
    old = new_issue(entry()).body
    tricky = new_issue(entry(body=f"````\n{old}\n````")).body
    assert wording.refreshed_body(Refresh(entry(), issue(1), ""), tricky, CONTEXT) == old


def test_a_rename_rewrites_the_marker_and_the_commands():
    body = new_issue(entry("old")).body
    assert (
        wording.refreshed_body(Refresh(entry("new"), issue(1, "old"), ""), body, CONTEXT)
        == new_issue(entry("new")).body
    )
    closed = wording.refreshed_body(Refresh(entry("new"), issue(1, "old", closed=1), ""), body, CONTEXT)
    assert marks(closed).marker.slug == "new"
    assert "guard new new" in closed
    assert not re.search(r"memory-backlog [a-z ]+ old", closed)
    assert marks(closed).digest == marks(body).digest


def test_a_full_body_gives_up_its_section_to_take_the_close_mark():
    body = new_issue(entry()).body.ljust(65_536, "x")
    closed = wording.closed_body(CloseIssue(entry(), issue(1), Values(Status.WONTFIX), ""), body)
    assert len(closed) <= 65_536
    assert marks(closed).closed_for == "verdict"


@pytest.mark.parametrize(
    ("values", "ending"),
    [
        (Values(Status.PROMOTED, promoted_in="#57"), "is enforced: `#57`"),
        (Values(Status.WONTFIX), "will not be enforced."),
        (Values(Status.ISSUE_OPEN, 3), "a duplicate of #3, where the work goes on."),
    ],
)
def test_the_closing_comment_says_why(values, ending):
    assert wording.closing_comment(CloseIssue(entry(), issue(1), values, "")).endswith(ending)
