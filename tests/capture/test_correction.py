from datetime import date

import frontmatter
import pytest

from memory_backlog.capture.correction import Correction, is_private_name, new_mirror, updated_mirror
from memory_backlog.redaction import Rules


@pytest.mark.parametrize(
    ("stem", "is_private"),
    [
        ("feedback_small_batches", False),
        ("feedback_acme_tone", True),
        ("feedback_big_corp", True),
        ("feedback_ask_sam@corp.io", True),
        ("feedback_\x1b", True),
    ],
)
def test_a_name_is_private_if_any_form_of_it_is(stem, is_private):
    assert is_private_name(stem, Rules(patterns=(r"\bacme\b", "big-corp", "(?:never)?"))) is is_private


@pytest.mark.parametrize("name", ["Rule: test first", "PR #12", "no", "0123", "'Done'", "a\nb", "테스트 먼저", "- x"])
def test_any_yaml_reader_gets_the_eight_keys_back(name):
    keys, body = frontmatter.parse(new_mirror("feedback_a.md", Correction(name, "", "Rule.", "a.md"), date(2026, 1, 2)))
    assert body == "Rule."
    assert list(keys.items()) == [
        *{"source": "feedback_a.md", "name": name, "description": "", "status": "pending"}.items(),
        *{"issue": None, "promoted_in": None, "wontfix_reason": None, "created": "2026-01-02"}.items(),
    ]


def test_an_update_keeps_all_that_people_added():
    theirs = "---\n# Ours\nsource: x.md\nname: {}\nkind: lint\nstatus: Issue_Open  # sic\n---\n\n{}\n".replace(
        "\n", "\r\n"
    )
    assert updated_mirror(theirs.format("Old", "Old."), Correction("New", "", "A\nB", "a.md"), None) == theirs.format(
        "New", "A\r\nB"
    )
