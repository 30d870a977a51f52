"""A temporary clone sees what a checkout sees, and leaves nothing behind."""

import os
import tempfile

import pytest

from memory_backlog.git.clone import check_out, temporary_clone
from memory_backlog.git.command import Git
from tests.support.repository import git

CREATE = r"POST .*/issues$"


@pytest.fixture
def scratch(home, monkeypatch):
    (folder := home / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def link(repo, path, target):
    (repo.root / path).parent.mkdir(parents=True, exist_ok=True)
    os.symlink(target, repo.root / path)


def test_a_linked_settings_file_is_obeyed(repo, github, tick):
    repo.write("shared/real.toml", "enabled = false\n")
    link(repo, "common", "shared")
    link(repo, ".memory-backlog.toml", "common/real.toml")
    repo.merge("a")
    assert tick(clone=True).status == "config_disabled"


@pytest.mark.parametrize("clone", [False, True], ids=["checkout", "clone"])
def test_linked_folders_are_committed_under_their_real_names(repo, tick, clone):
    repo.draft("a")
    (repo.root / "docs/wiki").rename(repo.root / "wiki")
    link(repo, "docs/wiki", "../wiki")
    link(repo, ".memory-backlog", "tools/backlog")
    repo.push()
    assert tick(clone=clone, tracker="local", publish="push").filed == 1
    pushed = git(repo.remote, "show", "--name-only", "--format=", "main").split()
    assert pushed == ["tools/backlog/issues/local-1.md", "wiki/memory-feedback/a.md"]
    assert tick(clone=clone, tracker="local", publish="push").actions == []


def test_further_paths_come_with_what_their_links_lead_to_and_no_more(repo):
    repo.write("rules/one.toml", "one")
    repo.write("large/file", "not wanted")
    link(repo, "guards/one.toml", "../rules/one.toml")
    link(repo, "guards/circle", "circle")
    link(repo, "guards/outside", "../..")
    link(repo, "unrelated", "large")
    repo.push()
    with temporary_clone(Git(repo.root), repo.remote.as_uri(), None) as clone:
        check_out(clone, ["docs"])
        check_out(clone, ["guards", "missing", "line\n*"])
        assert (clone.root / "guards/one.toml").read_text() == "one"
        assert (clone.root / "docs").is_dir()
        assert not (clone.root / "large").exists()


def test_a_killed_ticks_clone_is_cleared_away_by_a_later_one(repo, github_on_a_socket, tick, start, scratch):
    repo.merge("a")
    github_on_a_socket.fail(CREATE, then=lambda: process.kill())
    process = start("tick", "--clone")
    process.wait(60)
    assert list(scratch.iterdir())
    tick(clone=True)
    assert list(scratch.iterdir()) == []


def test_a_live_runs_clone_is_left_alone(repo, github, tick, scratch):
    with temporary_clone(Git(repo.root), repo.remote.as_uri(), None) as live:
        tick(clone=True)
        assert live("rev-parse", "HEAD") == repo.git("rev-parse", "HEAD")
