import pytest

from memory_backlog.mirror.reading import read_entry
from tests.support.memories import set_personal
from tests.support.repository import MIRRORS


@pytest.mark.parametrize(
    ("text", "slug"),
    [
        ("Don't edit generated files", "dont-edit-generated-files"),
        ("테스트를 먼저 작성한다", "테스트를-먼저-작성한다"),
        ("Rule: ../../fix PR #12\r\n---\nstatus: promoted", "rule-fix-pr-12-status-promoted"),
        ("Ask sam@corp.io first", "ask-first"),
        ("先" * 200, "先" * 60),
        ("caf\udce9 first", "caf-first"),
    ],
)
def test_it_writes_a_pending_mirror_and_prints_its_path(repo, run, text, slug):
    assert run("add", text).out == f"{MIRRORS}/{slug}.md\n"
    assert repo.values(slug).status == "pending"
    run("check")


def test_the_rule_and_its_reason_are_redacted(repo, run):
    set_personal('[redaction]\npatterns = ["(?i)initech"]\n')
    ran = run("add", "Be formal with Initech", "--why", "sam@corp.io called it bullshit", "--as", "tone")
    entry = read_entry("tone.md", repo.path("tone").read_text())
    assert entry.name == "Be formal with [redacted private text]"
    assert entry.body.endswith("**Why:** [redacted email] called it bullshit")
    assert "private text was redacted" in ran.err
    assert "profanity" in ran.err


def test_it_never_overwrites_and_follows_no_link(repo, home, run):
    theirs = repo.draft("lint").read_text()
    repo.path("linked").symlink_to(home / "outside.md")
    assert "exists already" in run("add", "Lint", code=1).err
    assert "exists already" in run("add", "Linked", code=1).err
    assert repo.path("lint").read_text() == theirs
    assert not (home / "outside.md").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([" "], "is empty"), (["?!"], "--as"), (["README"], "--as"), (["x", "--as", "../x"], "takes a slug")],
)
def test_what_cannot_be_recorded_is_explained(repo, run, arguments, cause):
    assert cause in run("add", *arguments, code=2).err
    assert repo.is_clean
