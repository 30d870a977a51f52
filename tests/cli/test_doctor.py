import pytest

from tests.support.fake_github import PAUSE
from tests.support.repository import git


@pytest.mark.parametrize("flags", [[], ["--clone"], ["--publish", "push"], ["--tracker", "local"]])
def test_a_sound_deployment_passes_and_nothing_is_written(repo, github, run, flags):
    repo.merge("a")
    refs = git(repo.remote, "for-each-ref")
    assert "Nothing here would make a tick fail" in run("doctor", *flags).out
    assert github.writes == []
    assert repo.is_clean
    assert git(repo.remote, "for-each-ref") == refs


@pytest.mark.parametrize(
    ("trouble", "code", "remedy"),
    [
        (lambda repo, github: setattr(github, "token", "revoked"), 1, "set a valid token"),
        (lambda repo, github: setattr(github.repo, "may_label", False), 1, "write access"),
        (lambda repo, github: repo.git("checkout", "-b", "feature"), 0, "switch to it"),
        (lambda repo, github: repo.git("checkout", "--detach"), 0, "switch to it"),
        (lambda repo, github: repo.git("config", "remote.origin.pushurl", repo.root / "no"), 1, "access to contents"),
        (lambda repo, github: repo.write(".memory-backlog.toml", "x = 1"), 2, "unknown key x"),
        (lambda repo, github: setattr(github.repo, "is_protected", True), 0, "set status_branch"),
        (lambda repo, github: github.repo.add(labels=[PAUSE]), 0, "memory-backlog resume"),
        (lambda repo, github: github.rename(github.repo, "acme/gadgets"), 0, "is now acme/gadgets"),
        (lambda repo, github: repo.draft("bad", status="maybe"), 0, "bad.md:5"),
        (lambda repo, github: None, 0, "memory-backlog init"),
    ],
)
def test_each_finding_has_a_remedy_and_fails_only_if_a_tick_would(repo, github, run, trouble, code, remedy):
    trouble(repo, github)
    assert remedy in run("doctor", "--publish", "push", code=code).out


def test_of_many_repositories_each_trouble_says_where_and_a_sound_one_takes_one_line(repo, github, run, monkeypatch):
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", "acme/missing,acme/widgets")
    trouble, sound, totals = run("doctor", "--clone", code=1).out.splitlines()
    assert trouble.startswith("error   acme/missing: repository: ")
    assert sound == "ok      acme/widgets"
    assert totals == "1 of 2 repositories ready. A tick would fail in acme/missing"
