"""The text that gh sends, from fields and files."""

import pytest

from tests.support.guards import guard, is_stopped

STARTS_WITH_A_DASH = guard("[[command]]\nrun = 'gh'\ntext = '^\u2014'")


@pytest.mark.parametrize(
    "command",
    [
        "gh api x -f body=\u2014",
        "gh api x --field=body=\u2014",
        "echo \u2014 > a; gh api x -F body=@a",
        "echo \u2014 > a; gh release create v1 -F a",
        "echo \u2014 > a; gh pr merge 7 -F a",
        """echo '{"comments": [{"body": "Hi\\n\\u2014"}]}' > a; gh api x --input a""",
        'gh api x --input - <<EOF\n{"title": "$title", "body": "\u2014"}\nEOF',
    ],
)
def test_what_is_sent_is_read(command):
    assert is_stopped(STARTS_WITH_A_DASH, command)


@pytest.mark.parametrize(
    "command",
    [
        "echo \u2014 > a; gh api x -f body=@a",
        "echo \u2014 > a; gh api x -F a",
        "gh api x --input - <<< '{not json'",
        "gh api x --input - <<< '" + "[" * 5000 + "'",
    ],
    ids=lambda text: text[:40],
)
def test_nothing_else_is(command):
    assert not is_stopped(STARTS_WITH_A_DASH, command)
