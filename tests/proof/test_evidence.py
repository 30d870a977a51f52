import pytest

from memory_backlog.mirror.entry import Status, Values
from memory_backlog.proof.evidence import Evidence, cited_commit, cited_number, cites_own_issue
from tests.support.memories import write

FILES = {
    "Makefile": "",
    "tests/test_a.py": "class TestA:\n    async def test_one(self): ...\n# def test_gone(): ...\n",
    "web/a.test.ts": "describe('cart', () => it('adds an item', f))\n",
    "docs/adr/0001-old.md": "Status: Superseded\n",
    "docs/adr/0002-new.md": "Status: Accepted\nSupersedes: ADR-0001\n",
    "docs/adr/0003-idea.md": "Status: Proposed\n",
    "docs/adr/0004-a.md": "Status: Accepted\nAmended by: ADR-0005\n",
    "docs/adr/0005-b.md": "Status: Accepted\nAmends: ADR-0004\n",
    "docs/adr/0005-twin.md": "",
    "docs/decisions/0007-madr.md": "---\nstatus: rejected\n---\n",
    "../outside.py": "",
}


@pytest.fixture(scope="module")
def prove(tmp_path_factory):
    root = tmp_path_factory.mktemp("evidence").resolve() / "widgets"
    root.mkdir()
    for path, text in FILES.items():
        write(root / path, text)
    return Evidence(root).prove


def test_what_the_checkout_shows_is_verified(prove):
    references = [
        *("Makefile", "tests/", "`./tests/test_a.py`", "tests\\test_a.py:12", "tests/test_a.py#L3"),
        *("tests/test_a.py::TestA::test_one[a-1]", "web/a.test.ts::cart > adds an item"),
        *("ADR-2", "adr 0004 (queues)", "docs/adr/0002-new.md"),
    ]
    assert [reference for reference in references if prove(reference).state != "verified"] == []


def test_free_text_and_what_only_the_tracker_knows_is_unverified(prove):
    references = ["covered by review", "CI/CD", "#57", "abc1234", "v2.1.x", "tests/*.py", "https://example.com/a.py"]
    references += ["a\0.py", "x/" * 5000, ""]
    assert [reference for reference in references if prove(reference).state != "unverified"] == []


@pytest.mark.parametrize(
    ("reference", "detail"),
    [
        ("gone.py", "gone.py does not exist in the repository"),
        ("tests/helpers", "tests/helpers does not exist in the repository"),
        ("../outside.py", "../outside.py does not exist in the repository"),
        ("tests/test_a.py::test_gone", "tests/test_a.py has no test_gone"),
        ("tests/test_a.py::test_on", "tests/test_a.py has no test_on"),
        ("ADR-0001", "ADR-0001 is Superseded by ADR-0002"),
        ("docs/adr/0003-idea.md", "ADR-0003 is Proposed, not Accepted"),
        ("docs/decisions/0007-madr.md", "ADR-0007 is Rejected, not Accepted"),
        ("ADR-7", "ADR-0007 is Rejected, not Accepted"),
        ("ADR-99", "ADR-0099 is not in docs/adr"),
    ],
)
def test_broken_proof_says_why(prove, reference, detail):
    assert prove(reference)[:2] == ("broken", detail)


def test_a_number_used_twice_and_a_link_not_returned_are_warnings(prove):
    assert prove("ADR-4").warnings == ()
    assert "used twice" in prove("ADR-5").warnings[0]
    assert prove("ADR-2").warnings == (
        'ADR-0002 says "Supersedes ADR-0001", but ADR-0001 does not say "Superseded by ADR-0002"',
    )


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


@pytest.mark.parametrize(
    ("issue", "reference", "is_own"),
    [(7, "#7", True), ("local-7", "local-7", True), ("local-7", "#7", False), (None, "review", False)],
)
def test_an_entrys_own_issue_is_no_proof(issue, reference, is_own):
    assert cites_own_issue(Values(Status.PROMOTED, issue, reference)) is is_own
