import pytest

from memory_backlog.capture.correction import redacted
from memory_backlog.errors import FileError
from memory_backlog.memories.feedback import read_memory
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


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("feedback_a.md", b"caf\xe9"),
        ("a.md", b"---\ntype: feedback\nRule.\n"),
        ("a.md", b"---\nmetadata: {type: feedback}\n---\ncaf\xe9"),
        ("a.md", memory().encode("utf-16")),
        ("a.md", memory("word\n" * 220_000)),
    ],
    ids=["latin-1", "unclosed", "nested", "utf-16", "too large"],
)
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
