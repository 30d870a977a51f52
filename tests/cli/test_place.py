import os
import shutil
from unittest.mock import Mock

import pytest

from tests.support.memories import edit, remember, set_personal
from tests.support.repository import Repository

SLUG = "feedback-squash"


@pytest.fixture
def folder(home):
    return home / "catch-all"


@pytest.fixture
def strong(repo, folder):
    return remember(folder=folder, body=f"In {repo.root}/src, ask sam@corp.io.\n")


@pytest.fixture
def place(repo, run, folder):
    return lambda *others, code=0: run("place", folder, repo.root, *others, code=code).out


def test_strong_ones_are_mirrored_and_the_rest_wait_with_their_evidence(repo, home, folder, strong, place):
    other = Repository.create(home / "engine-3d", home / "engine.git")
    remember("feedback_both.md", folder=folder, body=f"{repo.root} and ~/engine-3d\n")
    remember("feedback_once.md", "# Build engine-3d first\n", folder)
    remember("user_role.md", folder=folder, kind="user", body=f"{repo.root}\n")
    out = place(other.root)
    assert "feedback_both.md (engine-3d: its path 1 time; widgets: its path 1 time)" in out
    assert "feedback_once.md (engine-3d: its name 1 time)" in out
    assert "1 placed, 2 waiting, 0 failed." in out
    assert "[redacted email]" in repo.path(SLUG).read_text()
    assert repo.git("status", "--porcelain").startswith("??")
    assert other.is_clean


def test_the_records_are_written_once_however_many_memories_there_are(repo, folder, place, monkeypatch):
    for number in range(10):
        remember(f"feedback_{number}.md", folder=folder, body=f"Rule {number} of {repo.root}.\n")
    monkeypatch.setattr("os.replace", replace := Mock(wraps=os.replace))
    assert "10 placed" in place()
    assert sum(str(call.args[1]).endswith(".json") for call in replace.call_args_list) == 2


def test_a_path_through_a_link_counts(repo, home, run, folder):
    (home / "current").symlink_to(repo.root)
    remember(folder=folder, body="In ~/current/src.\n")
    assert "1 placed" in run("place", folder, home / "current").out


def test_a_placed_memory_stays_with_its_repository(repo, folder, strong, place):
    place()
    assert "Nothing to place" in place()
    remember(folder=folder, body="No path any more.\n")
    assert "1 placed" in place()
    assert "No path any more." in repo.path(SLUG).read_text()


def test_when_told_to_ask_it_places_none(repo, strong, place):
    set_personal('capture = "ask"\n')
    assert f"belongs in {repo.root}" in place()
    assert repo.is_clean


def test_a_conflict_and_an_unreadable_memory_fail(repo, folder, strong, place):
    repo.merge(SLUG)
    remember("feedback_bad.md", b"\xff", folder)
    assert "0 placed, 0 waiting, 2 failed." in place(code=1)
    assert repo.is_clean


@pytest.mark.parametrize("named", ["memory", "name", "mirror"])
def test_an_undone_placement_is_never_made_again(repo, run, strong, place, named):
    place()
    repo.git("add", "--all")
    run("place", "--undo", {"memory": strong, "name": strong.name, "mirror": repo.path(SLUG)}[named])
    edit(strong, "ask", "tell")
    shutil.rmtree(repo.root / ".git/memory-backlog")
    assert "Nothing to place" in place()
    assert repo.is_clean
    run("place", "--undo", strong)


def test_undo_removes_no_committed_mirror(repo, run, strong, place):
    place()
    repo.commit()
    assert "is committed" in run("place", "--undo", strong, code=1).err
    assert repo.is_clean


def test_wrong_usage_is_explained(repo, home, run, folder, strong):
    assert "at least one repository" in run("place", folder, code=2).err
    assert "not in a git repository" in run("place", folder, home, code=2).err
    assert "is neither" in run("place", "--undo", repo.draft("unplaced"), code=2).err
