from datetime import date

import frontmatter
import pytest

from memory_backlog.agents.claude.feedback import read_memory
from memory_backlog.capture.correction import Correction, is_private_name, new_mirror, redacted, updated_mirror
from memory_backlog.errors import FileError
from memory_backlog.redaction import Rules
from tests.support.memories import memory, write


@pytest.mark.parametrize(
    ("name", "text", "is_feedback"),
    [
        ("feedback_a.md", "Rule.", True),
        ("feedback-a.md", memory(kind="project"), True),
        ("a.md", memory(), True),
        ("a.md", "\ufeff" + memory(kind="'Feedback'").replace("\n", "\r\n"), True),
        ("a.md", memory().replace("\n", "\r"), True),
        ("a.md", "---\nname: a: b\nmetadata:\n  type: feedback\n---\n", True),
        ("a.md", "---\nmetadata: {type: feedback}\n---\n", True),
        ("feedback_a.md", "```\n<!-- memory-backlog: off -->\n```\n", True),
        ("feedback_a.md", "Rule.\n\n<!-- memory-backlog: off -->\n", False),
        ("feedbacks.md", "Rule.", False),
        ("a.md", memory(kind="user", body="type: feedback\n"), False),
        ("a.md", b"---\ntype: user\n\xff", False),
    ],
)
def test_a_feedback_memory_is_known_by_its_name_or_its_type(home, name, text, is_feedback):
    assert (read_memory(write(home / name, text)) is not None) is is_feedback


@pytest.mark.parametrize(("name", "data"), [("feedback_a.md", b"caf\xe9"), ("a.md", b"---\ntype: feedback\nRule.\n")])
def test_an_unreadable_feedback_memory_is_an_error(home, name, data):
    with pytest.raises(FileError):
        read_memory(write(home / name, data))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Intro.\n\n## Learn C# ##\n", "Learn C#"),
        ("Squash fixups\n=====\n", "Squash fixups"),
        ("```sh\n# a comment\n```\n# Real\n", "Real"),
        ("---\ntype: feedback\n---\n# From the body\n", "From the body"),
        ("#hashtag\n", "the-slug"),
    ],
)
def test_with_no_name_the_first_heading_or_the_slug_is_it(home, text, name):
    assert redacted(read_memory(write(home / "feedback_a.md", text)), "the-slug", Rules())[0].name == name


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
