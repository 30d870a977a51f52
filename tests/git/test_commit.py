"""A tick's commit holds what the tick changed, and nothing else."""

import shutil
import subprocess

import pytest

from tests.support.repository import MIRRORS, git, mirror

CREATE = r"POST .*/issues$"
HOOKS = "pre-commit prepare-commit-msg commit-msg post-commit post-checkout post-index-change reference-transaction"


@pytest.fixture(autouse=True)
def _one_entry(repo, github):
    repo.merge("a")


def test_no_hook_runs_while_a_tick_commits_and_catches_up(repo, tick, home):
    repo.another_checkout().merge("b")
    for name in HOOKS.split():
        repo.hook(name, f"echo {name} >> {home}/ran")
    assert tick(publish="commit").filed == 1
    assert tick(publish="push", status_branch="memory-backlog/status").filed == 1
    assert set((home / "ran").read_text().split() if (home / "ran").exists() else ()) <= {"reference-transaction"}
    assert repo.git("log", "-1", "--format=%s") == "chore(memory-backlog): update 1 entry"


def test_a_pre_push_hook_can_still_refuse(repo, tick):
    repo.hook("pre-push", "echo not today >&2; exit 1")
    assert "not today" in tick(publish="push").problems[0].message


def test_a_persons_work_stays_as_it_was(repo, tick):
    repo.write("app.py", "committed")
    repo.push()
    repo.git("add", repo.write("app.py", "staged"))
    repo.write("app.py", "half done")
    repo.hook("pre-commit", "git add --update")
    tick()
    assert repo.git("show", "--name-only", "--format=") == f"{MIRRORS}/a.md"
    assert repo.git("show", ":app.py") == "staged"
    assert repo.git("status", "--porcelain") == "MM app.py"


@pytest.mark.parametrize("staging", [("rm", "--cached"), ("update-index", "--chmod=+x")])
def test_a_staged_removal_or_mode_is_not_undone(repo, tick, staging):
    repo.git(*staging, repo.path("a"))
    before = repo.git("status", "--porcelain")
    assert tick().skipped == 1
    assert repo.git("status", "--porcelain") == before


def test_a_files_mode_is_kept(repo, tick):
    repo.path("a").chmod(0o755)
    repo.push()
    tick()
    assert repo.git("ls-tree", "HEAD", repo.path("a")).startswith("100755")
    assert repo.is_clean


def test_a_commit_that_fails_is_made_by_the_next_tick(repo, tick):
    lock = repo.write(".git/index.lock", "")
    assert "the next tick commits them" in tick().problems[0].message
    lock.unlink()
    assert tick().status == "ok"
    assert repo.is_clean


def test_nothing_is_committed_to_a_branch_that_was_switched_to_during_the_tick(repo, github, tick):
    github.fail(CREATE, then=lambda: repo.git("switch", "--create", "feature"))
    assert "not on main" in tick().problems[0].message
    assert repo.git("rev-parse", "feature") == repo.git("rev-parse", "main")


def test_an_edit_made_during_the_tick_is_not_committed_and_the_tick_says_so(repo, github, tick):
    github.fail(CREATE, then=lambda: repo.draft("a", body="Half a thought"))
    assert "its new status is not committed" in tick().notes[0].message
    assert "Half a thought" not in repo.git("show", f"HEAD:{MIRRORS}/a.md")


def test_a_status_edit_that_would_cross_the_size_limit_is_a_problem(repo, github, tick):
    repo.write(repo.path("a"), (mirror() + "word\n" * 300_000)[: 1 << 20])
    repo.push()
    for _ in range(10):
        github.repo.add()
    assert "1 MiB" in tick().problems[0].message
    assert repo.is_clean


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
@pytest.mark.parametrize("way", ["as it is", "redone", "status branch"])
def test_every_commit_is_signed_where_git_is_set_to_sign(repo, github, tick, home, way):
    teammate = repo.another_checkout()
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / "key"], check=True)
    for name, value in {"gpg.format": "ssh", "user.signingKey": home / "key", "commit.gpgSign": "yes"}.items():
        repo.git("config", name, value)
    if way == "redone":
        github.fail(CREATE, then=teammate.push)
    aside = "memory-backlog/status" if way == "status branch" else None
    assert tick(publish="push", status_branch=aside).status == "ok"
    assert "\ngpgsig " in git(repo.remote, "cat-file", "commit", aside or "main")


@pytest.mark.parametrize("clone", [False, True], ids=["checkout", "clone"])
@pytest.mark.parametrize("committed", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    "setting", ["* text=auto eol=crlf", "*.md eol=crlf", "* text=auto", "* -text", "true", "input"]
)
def test_line_ends_stay_as_they_were_committed(repo, github, tick, setting, committed, clone):
    repo.write(repo.path("a"), mirror().replace("\n", committed))
    repo.commit()
    if "*" in setting:
        repo.git("add", repo.write(".gitattributes", f"{setting}\n"))
        repo.git("commit", "--message", "Set line ends")
    else:
        repo.git("config", "--global", "core.autocrlf", setting)
    repo.git("push", "origin", "main")
    repo.path("a").unlink()
    repo.git("checkout", ".")

    assert tick(clone=clone, publish="push").filed == 1
    github.repo.close(github.repo.tickets[1], "not_planned")
    assert tick(clone=clone, publish="push").wontfix == 1
    pushed = subprocess.check_output(["git", "show", f"main:{MIRRORS}/a.md"], cwd=repo.remote).decode()
    assert "status: wontfix" in pushed
    assert {line[len(line.rstrip()) :] for line in pushed.splitlines(keepends=True)} == {committed}
    assert clone or "=crlf" in setting or repo.is_clean


def test_a_checkout_with_converted_line_ends_catches_up_with_its_own_edits_on_top(repo, tick):
    repo.git("config", "core.autocrlf", "true")
    repo.path("a").unlink()
    repo.git("checkout", ".")
    tick()
    repo.another_checkout().merge("a", "b", body="Sharper.\n")
    assert [action.action for action in tick(publish="push").actions] == ["refresh", "file"]
    assert repo.is_clean
