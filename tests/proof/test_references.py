import pytest

from memory_backlog.proof.references import cited_commit, cited_number


@pytest.mark.parametrize(
    ("reference", "number", "commit"),
    [
        ("#57", 57, None),
        ("PR 57", 57, None),
        ("Acme/Widgets#57", 57, None),
        ("https://github.com/acme/widgets/pull/57/files", 57, None),
        ("https://github.com/acme/other/pull/57", None, None),
        ("0123456", None, "0123456"),
        ("https://github.com/acme/widgets/commit/abc1234", None, "abc1234"),
    ],
)
def test_pull_requests_and_commits_are_known_however_they_are_written(reference, number, commit):
    assert cited_number(reference, "acme/widgets") == number
    assert cited_commit(reference, "acme/widgets") == commit
