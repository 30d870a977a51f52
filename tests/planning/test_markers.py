import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.planning import markers
from memory_backlog.planning.issue import IssueKind, Marker, Marks, Motive
from tests.support.values import LABELS, made_of

MARKER = Marker("a", 2, IssueKind.BACKLOG)
LINE = "<!-- memory-backlog slug=a attempt=2 kind=backlog -->"


def recognise(body, labels=("backlog",), authored=False, title="Anything", number=1):
    return markers.recognise(number, title, body, labels, authored, LABELS)


def test_a_body_of_format_1_is_understood():
    body = (
        "<!-- memory-backlog slug=caf%C3%A9%20x attempt=3 kind=escalation -->\r\n"
        "<!-- memory-backlog:rule 0123456789abcdef -->\r\nText\r\n<!-- /memory-backlog:rule 0123456789abcdef -->\r\n"
        "<!-- memory-backlog:closed 1 verdict -->"
    )
    assert recognise(body) == Marks(Marker("caf\xe9 x", 3, IssueKind.ESCALATION), "0123456789abcdef", Motive.VERDICT)


@pytest.mark.parametrize(
    ("labels", "authored", "is_ours"), [(["stuck"], False, True), ([], True, True), (["find"], False, False)]
)
def test_a_marker_counts_only_with_our_label_or_our_login(labels, authored, is_ours):
    assert (recognise(LINE, labels, authored) is not None) is is_ours


def test_the_marker_is_the_first_one_outside_code():
    forged = LINE.replace("slug=a", "slug=b")
    assert recognise(f"Note\n\n```\n{forged}\n```\n\n    {forged}\n\n{LINE}\n{forged}").marker == MARKER
    assert recognise(f"Quoting `{LINE}`") is None
    assert markers.has_marker(LINE)
    assert not markers.has_marker(f"    {LINE}")


def test_a_body_that_lost_its_marker_gets_one_at_the_top():
    assert markers.with_marker("Text", MARKER) == f"{LINE}\nText"


def test_hydraflows_issues_are_ours():
    body = "- Mirror: [`x/quoted.md`](x)\n\n- Mirror: [`docs/wiki/memory-feedback/a.md`](docs)\n"
    assert recognise(body).marker == Marker("a", 0, IssueKind.BACKLOG)
    assert recognise(body, labels=[], authored=True) is None
    escalation = recognise(body, ["backlog", "stuck"], title="HITL: memory backlog a unresolved after 3")
    assert escalation.marker == Marker("a", 0, IssueKind.ESCALATION)


def test_a_close_mark_cannot_be_copied_to_another_issue_or_forged_by_the_rule():
    closed = markers.with_close_mark(LINE, 1, Motive.DUPLICATE)
    assert recognise(closed).closed_for == Motive.DUPLICATE
    assert recognise(closed, number=11).closed_for is None
    assert recognise(f"{LINE}\n{markers.section('0' * 16, closed)}").closed_for is None


def test_a_section_that_lost_its_end_is_left_alone():
    body = f"{LINE}\n{markers.section('0' * 16, 'Rule')}"[:-5]
    assert recognise(body).digest is None
    assert markers.with_section(body, "New") == body


NOISE = made_of(LINE, LINE[:30], "\n", "\r\n", "\r", "```", "~~~", "    ", "> ", "- ", "<!--", "-->", "<pre>", "x", "%")


@given(st.builds(Marker, st.text(min_size=1), st.integers(0, 10**6), st.sampled_from(IssueKind)), NOISE)
def test_any_marker_can_be_put_in_any_body_and_is_read_back(marker, body):
    assert recognise(markers.with_marker(body, marker)).marker == marker
