"""A checkout's files by their contents, whatever git's index says."""

import os

import pytest

from memory_backlog.hook.contents import Contents

ODD = 'a "b"\\\n\tc'


def ids(repo):
    return Contents(str(repo.root)).ids(lambda path: True)


def is_changed(repo):
    contents = Contents(str(repo.root))
    return contents.differ_from_default_branch(contents.ids(is_source), is_source)


def is_source(path):
    return path.startswith("src/")


def test_staging_and_committing_change_nothing(repo):
    repo.write(".gitattributes", "*.txt text\n")
    for name in ("a.txt", ODD, "é"):
        repo.write(name, "one\r\n")
    (repo.root / "link").symlink_to("nowhere")
    (repo.root / "docs/wiki/memory-feedback/README.md").unlink()
    before = ids(repo)
    repo.commit()
    assert ids(repo) == before
    assert before.keys() == {".gitattributes", "a.txt", ODD, "é", "link"}


def test_nothing_is_written_in_the_git_folder(repo):
    def files():
        return {path: path.stat().st_mtime_ns for path in (repo.root / ".git").rglob("*")}

    repo.write("src/a.py", "1")
    os.utime(repo.root / "docs/wiki/memory-feedback/README.md", (0, 0))
    before = files()
    is_changed(repo)
    assert files() == before


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_that_git_was_told_to_overlook_is_seen(repo, flag):
    repo.write("a", "1")
    repo.commit()
    repo.git("update-index", flag, "a")
    before = ids(repo)
    repo.write("a", "2")
    assert ids(repo) != before


def test_a_submodules_files_count_but_a_worktrees_do_not(repo):
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-b", "main", repo.remote, "vendor")
    repo.git("worktree", "add", "tree")
    repo.write("vendor/new", "1")
    assert "vendor/new" in ids(repo)
    assert not [path for path in ids(repo) if path.startswith("tree")]


def test_there_is_something_to_check_from_the_point_where_the_branch_left_the_default_one(repo):
    teammate = repo.another_checkout()
    teammate.write("src/theirs.py", "1")
    teammate.push()
    repo.git("fetch")
    repo.write("README.md", "1")
    assert not is_changed(repo)
    repo.write("src/a.py", "1")
    assert is_changed(repo)
    repo.commit()
    assert is_changed(repo)


def test_with_no_remote_only_uncommitted_work_is_something_to_check(repo):
    repo.git("remote", "remove", "origin")
    repo.write("src/a.py", "1")
    repo.git("add", "src")
    assert is_changed(repo)
    repo.commit()
    assert not is_changed(repo)
