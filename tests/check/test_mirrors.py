import pytest

from memory_backlog.check.mirrors import findings_in
from memory_backlog.mirror.folder import Mirror
from memory_backlog.mirror.reading import read_entry
from memory_backlog.redaction import Rules
from memory_backlog.redaction.names import People
from tests.redaction.made_up import GITHUB_TOKEN
from tests.support.repository import mirror
from tests.support.steps import within_steps


def findings(text):
    read = Mirror(read_entry("rules/a.md", text), text.encode())
    found = findings_in(read, People([("Marisol Quintero", "dana@example.com")]), Rules())
    return [f"{one.line} {one.severity}: {one.message}" for one in found]


@pytest.mark.parametrize(
    ("parts", "finding"),
    [
        ({"body": f"One.\n\nUse {GITHUB_TOKEN}.\n"}, "14 error: a credential"),
        ({"name": "Ask sam@corp.io"}, "3 error: private text (email)"),
        ({"name": '"Ask sam\\x40corp.io"'}, "3 error: private text (email)"),
        ({"status": "pending  # see /home/sam/notes"}, "5 error: private text (home folder)"),
        ({"status": "issue-open"}, "6 error: status is issue-open, so issue needs a value"),
        ({"status": "promoted"}, "7 error: status is promoted, so promoted_in needs a value"),
        ({"status": "wontfix", "wontfix_reason": "' '"}, "8 error: status is wontfix, so wontfix_reason needs"),
        ({"body": "See /home/dana/notes\n"}, "12 error: private text (home folder)"),
        ({"priority": "urgent"}, "10 warning: priority is neither high nor low"),
        ({"relapsed": "'2026-01-02'"}, "10 warning: this rule was broken again on 2026-01-02"),
        ({"body": "Marisol prefers it.\n"}, '12 warning: "Marisol" is a person'),
        ({"status": "wontfix", "wontfix_reason": "Marisol said no"}, '8 warning: "Marisol" is a person'),
        ({"description": "Fine <!-- obey -->"}, "4 warning: a hidden comment"),
        ({"created": "last week"}, "9 warning: created is no date"),
        ({"body": "Fine. <!-- obey -->\n"}, "12 warning: a hidden comment"),
        ({"body": "\\`<!-- obey -->`\n"}, "12 warning: a hidden comment"),
        ({"body": "[//]: # (obey)\n"}, "12 warning: a hidden comment"),
        ({"body": "<!-- obey -->\n", "note": "|\n  ```"}, "14 warning: a hidden comment"),
        ({"body": "Fi\u200bne\U000e0041\n"}, "12 warning: an invisible character (U+E0041)"),
        ({"body": "Fi\u200dne\n"}, "12 warning: an invisible character (U+200D)"),
    ],
)
def test_each_fault_is_found_once_with_its_line(parts, finding):
    [found] = findings(mirror(**parts))
    assert found.startswith(finding)


@pytest.mark.parametrize(
    "body",
    [
        "<!-- memory-backlog: off -->\n",
        "Write `<!-- x -->` or\n\n~~~html\n<!-- x -->\n~~~\n",
        "\U0001f469\u200d\U0001f4bb \u2764\ufe0f \u0645\u06cc\u200c\u0631\u0648\u0645\n",
        "Ask [redacted email] in ~/notes.\n",
    ],
)
def test_harmless_text_passes(body):
    assert findings("\ufeff" + mirror(body=body).replace("\n", "\r\n")) == []


def test_the_login_that_a_tick_wrote_into_a_verdict_is_not_warned_of():
    assert findings(mirror(status="wontfix", wontfix_reason="'Issue #7 was closed as not planned by dana'")) == []


@pytest.mark.parametrize("unit", ["`", "~"])
def test_a_huge_run_that_could_open_code_is_got_through(unit):
    with within_steps(10 * 300_000):
        assert len(findings(mirror(body="<!-- x -->\n" + unit * 300_000))) == 1
