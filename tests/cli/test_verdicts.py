from datetime import UTC, datetime

import pytest

from tests.backlog.rules import FAILING_GUARD, write_guard
from tests.support.memories import edit, set_personal
from tests.support.repository import mirror


@pytest.fixture(autouse=True)
def squash(repo):
    return repo.draft("squash", status="issue-open", issue="7  # filed by hand")


def test_each_command_edits_the_four_values_and_commits_nothing(repo, run, squash):
    run("promote", "squash", "#57")
    assert squash.read_text() == mirror(status="promoted", issue="7  # filed by hand", promoted_in="'#57'")
    run("wontfix", "squash.md", "--reason", "Rule: too rare")
    assert repo.values("squash") == ("wontfix", 7, None, "Rule: too rare")
    run("refile", squash)
    assert repo.values("squash") == ("pending", 7, None, None)
    assert not repo.is_clean


def test_one_typo_and_no_entry_is_declined(repo, run):
    assert "did you mean squash?" in run("wontfix", "squash", "sqash", "--reason", "No", code=2).err
    assert repo.values("squash").status == "issue-open"


def test_a_reason_is_redacted(repo, run):
    set_personal('[redaction]\npatterns = ["Initech"]\n')
    assert "was redacted" in run("wontfix", "squash", "--reason", "sam@corp.io of Initech said no").out
    assert repo.values("squash").wontfix_reason == "[redacted email] of [redacted private text] said no"


@pytest.mark.parametrize(("ref", "warning"), [("tests/gone.py", "does not exist"), ("#7", "own issue")])
def test_proof_that_does_not_hold_is_taken_with_a_warning(repo, run, ref, warning):
    assert warning in run("promote", "squash", ref).out
    assert repo.values("squash").promoted_in == ref


def test_a_path_is_cited_from_the_root_wherever_it_was_typed(repo, run, monkeypatch):
    test = repo.write("tests/test_a.py", "def test_a(): ...\n")
    monkeypatch.chdir(test.parent)
    for typed in (test, "test_a.py", "tests/test_a.py"):
        assert "warning" not in run("promote", "squash", f"{typed}::test_a").out
        assert repo.values("squash").promoted_in == "tests/test_a.py::test_a"


def test_a_drafted_record_is_listed_and_cited_and_holds_once_accepted(repo, run):
    index = repo.write("docs/adr/README.md", "# Decisions\n")
    run("promote", "squash", "--adr")
    assert repo.values("squash").promoted_in == "docs/adr/0001-squash-fixups.md"
    assert "(0001-squash-fixups.md)" in index.read_text()
    assert "already cites" in run("promote", "squash", "--adr", code=1).err
    assert "ADR-0001 is Proposed" in run("check", code=1).out
    edit(repo.root / "docs/adr/0001-squash-fixups.md", "Proposed", "Accepted")
    run("check")


def test_a_guard_is_cited_only_if_it_passes(repo, run):
    assert "guard new squash" in run("promote", "squash", "--guard", code=1).err
    write_guard(repo, "squash", FAILING_GUARD)
    assert "git push -f" in run("promote", "squash", "--guard", code=1).err
    assert repo.values("squash").status == "issue-open"
    write_guard(repo, "squash")
    run("promote", "squash", "--guard")
    assert repo.values("squash").promoted_in == ".memory-backlog/guards/squash.toml"


@pytest.mark.parametrize(
    "verdict", [["promote", "#57"], ["promote", "--instruction"], ["wontfix", "--reason", "No"], ["refile"]]
)
def test_a_relapse_is_kept_until_the_next_verdict_even_the_same_one(run, squash, verdict):
    run("promote", "squash", "#57")
    promoted = squash.read_text()
    run("relapse", "squash")
    assert squash.read_text().replace(f"relapsed: '{datetime.now(UTC).date()}'\n", "", 1) == promoted
    assert "relapsed" in squash.read_text()
    run(verdict[0], "squash", *verdict[1:])
    assert "relapsed" not in squash.read_text()


def test_only_a_promoted_rule_can_relapse(run):
    assert "squash is issue-open" in run("relapse", "squash", code=1).err


def test_a_mirror_that_cannot_be_edited_leaves_the_others_undecided(repo, run):
    repo.write(repo.path("full"), mirror(body="x" * (1 << 20))[: 1 << 20])
    error = run("wontfix", "squash", "full", "--reason", "Too rare to matter", code=1).err
    assert "full.md: this edit would make the file larger than 1 MiB" in error
    assert repo.values("squash").status == "issue-open"


@pytest.mark.parametrize(
    "words",
    [
        ["#57", "--guard"],
        ["--guard", "--instruction"],
        ["#57", "#58"],
        ["#57", "--text", "x"],
        ["b", "--instruction", "--text", "x"],
    ],
)
def test_promote_takes_one_kind_of_proof(run, squash, words):
    before = squash.read_text()
    run("promote", "squash", *words, code=2)
    assert squash.read_text() == before


def test_wrong_usage_and_an_unreadable_mirror_are_explained(repo, run):
    assert "quote a '#57'" in run("promote", "squash", code=2).err
    assert "or use --adr" in run("promote", "squash", "#57", "--adr", code=2).err
    assert "--reason is empty" in run("wontfix", "squash", "--reason", " ", code=2).err
    assert "has no mirror" in run("refile", "../squash", code=2).err
    repo.draft("bad", status="maybe")
    assert "bad.md:5: unknown status" in run("refile", "bad", code=1).err
