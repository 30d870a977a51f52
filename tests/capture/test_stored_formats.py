"""Users have these files on disk, so they are written out here, and must open in every later release."""

import pytest

from memory_backlog.capture.placements import load_placements
from memory_backlog.errors import Failure
from tests.support.memories import remember, write

LEDGER = """{"version": 1, "memories": {
 "FOLDER/feedback_squash.md":
  {"slug": "tidy", "memory": "08c46583513f8e33252a6f658cbcf0c4",
   "mirrors": ["08c46583513f8e33252a6f658cbcf0c4"], "skipped": false},
 ".claude/agent-memory/reviewer/feedback_private.md": {"slug": "", "memory": "", "mirrors": [], "skipped": true}
}}"""
PLACEMENTS = '{"version": 1, "placements": {"/m/feedback_a.md": "/app/docs/feedback-a.md", "/m/feedback_b.md": null}}'


def test_a_ledger_of_version_1_opens_and_its_digests_still_match(repo, run):
    repo.write(".git/memory-backlog/ledger.json", LEDGER.replace("FOLDER", str(remember().parent)))
    remember("feedback_private.md", folder=repo.root / ".claude/agent-memory/reviewer")
    repo.draft("tidy", body="A reviewer's words.\n")
    assert [row["state"] for row in run("mirror", "--check", "--json").json["memories"]] == ["unchanged", "skipped"]
    repo.draft("tidy", body="Fold fixup commits in.\n")
    remember(body="Sharper.\n")
    assert "updated" in run("mirror").out


def test_the_ledger_holds_no_text(repo, run):
    remember(name="Initech", body="Initech complained.\n")
    run("mirror")
    assert "Initech" not in (repo.root / ".git/memory-backlog/ledger.json").read_text()


def test_placements_of_version_1_open(home):
    write(home / ".local/state/memory-backlog/placements.json", PLACEMENTS)
    assert load_placements() == {"/m/feedback_a.md": "/app/docs/feedback-a.md", "/m/feedback_b.md": None}


@pytest.mark.parametrize(("text", "cause"), [('{"version": 2}', "newer"), ("[]", "damaged"), ("", "damaged")])
def test_a_newer_or_damaged_file_is_refused_and_kept(repo, home, run, text, cause):
    ledger = repo.write(".git/memory-backlog/ledger.json", text)
    remember()
    assert cause in run("mirror", code=1).err
    assert ledger.read_text() == text
    write(home / ".local/state/memory-backlog/placements.json", text)
    with pytest.raises(Failure, match=cause):
        load_placements()
