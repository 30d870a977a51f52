import pytest

from memory_backlog.drafts.source import line_of

TEXT = (
    "# Rules\r\n\r\n- Be kind.\n- **Never** run\n"
    "  `make deploy`, says [the guide](docs/guide.md) _here_.\n> 不要提交密钥\n"
)


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("Rules", 1),
        ("Be kind.", 3),
        ("never run make deploy", 4),
        ("`make deploy`, says the guide here", 5),
        ("says [the guide](docs/guide.md)", 5),
        ("提交密钥", 6),
    ],
)
def test_words_are_found_whatever_their_wrapping_and_marks(words, line):
    assert line_of(words, TEXT) == line


@pytest.mark.parametrize("words", ["Never run make test", "", "**"])
def test_other_words_are_not_found(words):
    assert line_of(words, TEXT) is None
