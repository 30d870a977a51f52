from tests.support.fake_github import PAUSE


def test_one_issue_pauses_every_deployment_until_resume(repo, github, run, tick):
    repo.merge("a")
    run("pause")
    run("pause")
    [pause] = github.repo.filed()
    assert [tick().status, tick(clone=True).status] == ["disabled", "disabled"]
    run("resume")
    assert not pause.is_open
    assert tick().filed == 1


def test_a_local_pause_needs_no_tracker(repo, run, tick):
    run("pause", "--local")
    assert tick().status == "disabled"
    assert repo.is_clean
    run("resume")
    assert tick(tracker="local").status == "ok"


def test_the_local_tracker_has_pause_issues_too(repo, run, tick):
    assert "once you push it" in run("pause", "--tracker", "local").out
    assert tick(tracker="local").status == "disabled"
    run("resume", "--tracker", "local")
    assert tick(tracker="local").status == "ok"


def test_resume_does_not_close_a_real_issue_that_was_given_the_label(repo, github, run):
    incident = github.repo.add(labels=["incident", PAUSE])
    run("resume")
    assert incident.is_open
    assert incident.labels == ["incident"]


def test_a_pause_that_did_not_take_says_so(repo, github, run):
    github.repo.may_label = False
    assert "NOT paused" in run("pause", code=1).out


def test_named_repositories_are_paused_from_anywhere(github, run, home, monkeypatch):
    monkeypatch.chdir(home)
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", "acme/missing,acme/widgets")
    assert run("pause", code=1).out.splitlines()[-1] == "1 of 2 paused; not paused: acme/missing"
    assert len(github.repo.filed()) == 1
    assert run("resume", code=1).out.splitlines()[-1] == "1 of 2 resumed; not resumed: acme/missing"


def test_a_broken_settings_file_does_not_stand_in_the_way(repo, github, run, monkeypatch):
    monkeypatch.delenv("MEMORY_BACKLOG_REPO")
    repo.git("remote", "set-url", "origin", "git@github.com:acme/widgets.git")
    repo.write(".memory-backlog.toml", "enabled = ")
    run("pause")
    assert len(github.repo.filed()) == 1
