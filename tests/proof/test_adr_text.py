import pytest

from memory_backlog.proof.adr_text import plain_lines, read_links, read_status

STYLES = {
    "nygard": "# 3. Use queues\n\nDate: 2020-01-02\n\n## Status\n\n{}\n\n## Context\n\nThe draft was rejected.\n",
    "underlined": "Status\n------\n{}\n",
    "numbered heading": "## 1. Status:\n\n**{}**\n",
    "madr 2": "# Use queues\n\n* Status: {}\n* Deciders: the team\n",
    "front matter": '\ufeff---\r\nstatus: "{}"\r\ndate: 2020-01-02\r\n---\r\n',
    "bold": "# Status of draft pages\n\n**Status:** \u2705 {} (2020-01-02)\n",
    "bold with no colon": "**Status** {}\n",
    "one line": "> **Date**: 2020-01-02 \u00b7 **Status**: {}\n",
    "labels on the left": "| Field | Value |\n|---|---|\n| **Status** | {} |\n| Date | 2020-01-02 |\n",
    "labels on the left, no head": "| Status | {} |\n|---|---|\n| Date | 2020-01-02 |\n",
    "labels above": "| Date | Status | Owner |\n|:--|:--|:--|\n| 2020-01-02 | {} | Sam |\n",
    "after a hint": "<!-- Status: draft -->\n```\nstatus: rejected\n```\nStatus: {}\n",
}


@pytest.mark.parametrize("style", STYLES)
def test_status_and_successor_are_read_in_every_style(style):
    assert read_status(plain_lines(STYLES[style].format("Accepted"))) == "accepted"
    assert read_status(plain_lines(STYLES[style].format("PROPOSED"))) == "proposed"
    lines = plain_lines(STYLES[style].format("Superseded by [9. Use streams](0009-use-streams.md)"))
    assert read_status(lines) == "superseded"
    assert set(read_links(lines)) == {("superseded by", 9)}


@pytest.mark.parametrize(
    ("value", "status"),
    [
        ("~~Accepted~~ Deprecated", "deprecated"),
        ("Proposed -> Accepted", "accepted"),
        ("Accepted (first proposed in May); supersedes ADR-1", "accepted"),
        ("Accepted, later superseded by ADR-9", "superseded"),
        ("Accepted\n\nSuperceded by [9. Streams](0009-streams.md)", "superseded"),
        ("Partially superseded by ADR-9", "amended"),
        ("Accepted; section 2 superseded by ADR-9", "accepted"),
        ("Not yet accepted", "unaccepted"),
        ("Hasn't been approved", "unaccepted"),
        ("Pending review", "pending"),
        ("Accepted, but not yet implemented", "accepted"),
        ("승인됨", ""),
    ],
)
def test_a_status_with_a_history_is_its_last(value, status):
    assert read_status(plain_lines(f"## Status\n\n{value}\n")) == status


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("**Supersedes:** ADR-0001 (queues, cron), ADR 2 and 0003", [("supersedes", n) for n in (1, 2, 3)]),
        ("amended_by: [4, 5]", [("amended by", 4), ("amended by", 5)]),
        ("## Amends\n\n- [Queues](../adr/0001-queues.md)\n- ADR-2\n\nSee ADR-7.", [("amends", 1), ("amends", 2)]),
        ("This record supersedes ADR-1 and amends ADR-2.", [("supersedes", 1), ("amends", 2)]),
        ("Supersedes: none (but see ADR-4)", []),
        ("Superseded by:\nDate: 2020-01-02", []),
        ("Amends 2020-01-02 notes, and supersedes 300 lines of shell", []),
        ("- [ADR-0003](0003-x.md), since superseded by ADR-0004", []),
    ],
)
def test_a_link_is_a_verb_and_the_records_right_after_it(text, links):
    assert list(read_links(plain_lines(text))) == links
