import pytest

from memory_backlog.mirror.entry import Entry, Status, Values
from memory_backlog.proof.block import CLOSING, OPENING
from memory_backlog.proof.evidence import Basis, Evidence, paths_to_judge
from tests.check.guards import GUARDS, NO_PRINT
from tests.support.memories import write
from tests.support.repository import git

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
    "docs/adr/0008-soon.md": "Status: Not yet accepted\n",
    "../outside.py": "",
    ".gitignore": "*.log\nbuild/\n",
    "tests/run.log": "",
    "build/out/a.js": "",
    "rules/own.md": "",
    "rules/other.md": "",
    "AGENTS.md": f"# Testing\n\nThe other rule.\n\n{OPENING}\n- Be brief ([why](rules/own.md))\n{CLOSING}\n",
    ".github/copilot-instructions.md": "",
    f"{GUARDS}/no-print.toml": NO_PRINT,
    f"{GUARDS}/dead.toml": NO_PRINT.replace("adds = 'print", "adds = 'pirnt"),
}


def promoted(reference, issue=None):
    return Entry("own", "rules/own.md", "Own", values=Values(Status.PROMOTED, issue, reference))


@pytest.fixture(scope="module")
def prove(tmp_path_factory):
    root = tmp_path_factory.mktemp("evidence").resolve() / "widgets"
    root.mkdir()
    for path, text in FILES.items():
        write(root / path, text)
    (root / "leaves.py").symlink_to("../outside.py")
    git(root, "init", "--quiet")
    evidence = Evidence(root)
    return lambda reference, issue=None: evidence.proof_of(promoted(reference, issue))


def test_what_the_checkout_shows_is_verified(prove):
    references = [
        *("Makefile", "tests/", "`./tests/test_a.py`", "tests\\test_a.py:12", "tests/test_a.py#L3"),
        *("tests/test_a.py::TestA::test_one[a-1]", "web/a.test.ts::cart > adds an item"),
        *("ADR-2", "adr 0004 (queues)", "docs/adr/0002-new.md"),
    ]
    assert [reference for reference in references if prove(reference).state != "verified"] == []


def test_free_text_and_what_only_the_tracker_knows_is_unverified(prove):
    references = ["covered by review", "CI/CD", "#57", "abc1234", "v2.1.x", "tests/*.py", "https://example.com/a.py"]
    references += ["a\0.py", "x/" * 5000, "Next.js", "ASP.NET", "pre-commit.ci"]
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
        ("ADR-8", "ADR-0008 is not Accepted"),
        ("eslint.config.js", "eslint.config.js does not exist in the repository"),
        ("leaves.py", "leaves.py does not exist in the repository"),
        (".git/config", ".git/config is in the git folder, which no other clone has"),
        ("tests/run.log", "tests/run.log is ignored by git, so no other clone has it"),
        ("build/out/a.js", "build/out/a.js is ignored by git, so no other clone has it"),
        ("./rules/own.md", "rules/own.md is only where the rule itself is written down"),
        ("AGENTS.md::other", "AGENTS.md has no line for other in its block of rules"),
        (f"{GUARDS}/dead.toml", "the guard dead does not pass: "),
        ("", "promoted_in is empty"),
        ("ADR-99", "ADR-0099 is not in docs/adr"),
    ],
)
def test_broken_proof_says_why(prove, reference, detail):
    assert prove(reference).state == "broken"
    assert prove(reference).detail.startswith(detail)


def test_a_number_used_twice_and_a_link_not_returned_are_warnings(prove):
    assert prove("ADR-4").warnings == ()
    assert "used twice" in prove("ADR-5").warnings[0]
    assert prove("ADR-2").warnings == (
        'ADR-0002 says "Supersedes ADR-0001", but ADR-0001 does not say "Superseded by ADR-0002"',
    )


@pytest.mark.parametrize(
    ("issue", "reference", "state"),
    [(7, "#7", "broken"), ("local-7", "local-7", "broken"), ("local-7", "#7", "unverified")],
)
def test_an_entrys_own_issue_is_no_proof(prove, issue, reference, state):
    assert prove(reference, issue).state == state


@pytest.mark.parametrize(
    ("reference", "basis"),
    [
        (f"{GUARDS}/no-print.toml", Basis.GUARD),
        ("AGENTS.md::own", Basis.INSTRUCTION),
        ("AGENTS.md::Testing", Basis.INSTRUCTION),
        (".github/copilot-instructions.md", Basis.INSTRUCTION),
        ("ADR-2", Basis.RECORD),
        ("docs/adr/0002-new.md", Basis.RECORD),
        ("tests/test_a.py::TestA", Basis.FILE),
        ("#57", Basis.CLAIM),
    ],
)
def test_proof_says_what_sort_it_is(prove, reference, basis):
    assert prove(reference).basis is basis
    assert prove(reference).state != "broken"


def test_a_sparse_clone_is_told_what_to_fetch():
    paths = paths_to_judge(map(promoted, ["`tests/a.py::test_a`", "x/adr/0001-a.md", "../out", "/etc/hosts", "."]))
    assert paths - paths_to_judge([]) == {"tests/a.py", "x/adr"}
