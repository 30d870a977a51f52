import os

import pytest

from memory_backlog.git import diffs
from memory_backlog.git.command import Git
from memory_backlog.git.diffs import commit_diffs, commits, staged_diffs, texts, working_diffs
from tests.support.repository import git as run_git

POEM = "".join(f"line {number}\n" for number in range(20))


@pytest.fixture
def git(repo):
    return Git(repo.root)


@pytest.fixture(params=["working tree", "index", "commit"])
def changes(request, repo, git):
    """What differs from HEAD, as `{path: (on, old, new)}`, read in each of the three ways."""

    def read():
        if request.param == "working tree":
            found = working_diffs(git, "HEAD")
        elif request.param == "index":
            repo.git("add", "--all")
            found = staged_diffs(git, "HEAD")
        else:
            repo.commit()
            [found] = commit_diffs(git, commits(git, "--max-count=1", "HEAD"), find_moves=True).values()
        return {diff.path: (diff.on, *pair) for diff, pair in zip(found, texts(git, found), strict=True)}

    return read


def test_each_kind_of_change_comes_with_its_texts(repo, changes):
    for path, text in {"edited": "old\n", "gone": "bye\n", "moved": POEM, "touched": "same\n"}.items():
        repo.write(path, text)
    repo.commit()
    repo.write("edited", "new\n")
    repo.write("src/there", POEM + "more\n")
    repo.write("empty", "")
    os.utime("touched", (1, 1))
    os.remove("gone")
    os.remove("moved")
    assert changes() == {
        "edited": ("change", "old\n", "new\n"),
        "empty": ("create", "", ""),
        "gone": ("delete", "bye\n", ""),
        "moved": ("delete", POEM, ""),
        "src/there": ("create", POEM, POEM + "more\n"),
    }


def test_odd_names_attributes_and_settings_change_nothing(repo, changes):
    repo.write(".gitattributes", "* -diff\n")
    repo.commit()
    for setting in ("diff.noprefix true", "diff.renames copies", "diff.external false", "color.ui always"):
        repo.git("config", *setting.split())
    names = [":colon", "a b/한글", 'quote"\\', "new\nline", "-dash", "*"]
    for name in names:
        repo.write(name, name)
    assert changes() == {name: ("create", "", name) for name in names}


def test_a_link_and_a_huge_file_have_no_text(repo, home, changes, monkeypatch):
    monkeypatch.setattr(diffs, "MAX_TEXT_BYTES", 10)
    (home / "secret").write_text("private\n")
    (repo.root / "link").symlink_to(home / "secret")
    repo.write("huge", POEM)
    assert changes() == {"huge": ("create", "", ""), "link": ("create", "", "")}


def test_reading_the_working_tree_stages_nothing(repo, git):
    repo.write("new", "text\n")
    working_diffs(git, "HEAD")
    assert repo.git("status", "--porcelain") == "?? new"


def test_before_the_first_commit_all_that_is_staged_is_new(repo, git):
    assert [diff.on for diff in staged_diffs(git, None)] == ["create"]


def test_merges_are_left_out_even_where_a_shallow_clone_ends(repo, git, home):
    repo.git("switch", "--create", "topic")
    repo.git("commit", "--allow-empty", "--message", "Topic\n\nWhy")
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "topic")
    assert [commit.message for commit in commits(git, "HEAD^..HEAD")] == ["Topic\n\nWhy\n"]
    run_git(home, "clone", "--depth=1", repo.root.as_uri(), "shallow")
    assert commits(Git(home / "shallow"), "HEAD") == []


def test_the_commit_where_a_shallow_clone_ends_did_not_create_every_file(repo, git, home):
    assert len(commit_diffs(git, commits(git, "HEAD"))) == 1
    repo.commit()
    run_git(home, "clone", "--depth=1", repo.root.as_uri(), "shallow")
    shallow = Git(home / "shallow")
    assert commit_diffs(shallow, commits(shallow, "HEAD")) == {}
