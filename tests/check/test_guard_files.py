import pytest

from tests.check.guards import GUARDS, NO_PRINT


@pytest.mark.parametrize("scope", [["--staged"], ["--message", "message"]])
def test_a_fault_stops_a_commit_only_once_git_tracks_the_guard(repo, run, scope):
    repo.write("message", "Fix\n")
    repo.write(f"{GUARDS}/later.toml", "message =")
    assert "later.toml:1: warning" in run("check", *scope).out
    run("check", code=1)
    repo.git("add", GUARDS)
    run("check", *scope, code=1)


@pytest.mark.parametrize("scope", [[], ["--base", "HEAD"]])
@pytest.mark.parametrize(
    "path", [f"{GUARDS}/git/a.toml", f"web/{GUARDS}/a.toml", ".memory-backlog/a.toml", f"{GUARDS}/a.TOML"]
)
def test_a_guard_that_is_never_read_is_named_with_its_cure(repo, run, path, scope):
    repo.write(path, NO_PRINT)
    assert f"{path}:1: warning: no guard is read from here (move it to {GUARDS}/" in run("check", *scope).out


def test_a_change_does_not_answer_for_a_stray_guard_that_was_there(repo, run):
    repo.write(f"web/{GUARDS}/a.toml", NO_PRINT)
    repo.commit()
    assert "0 warnings" in run("check", "--base", "HEAD").out


def test_a_guard_that_is_read_through_a_link_is_no_stray(repo, run):
    repo.write(f"{GUARDS}/shared/a.toml", NO_PRINT)
    (repo.root / GUARDS / "a.toml").symlink_to("shared/a.toml")
    assert "0 warnings" in run("check").out


def test_a_guard_that_git_ignores_is_named_until_it_is_added(repo, run):
    repo.write(".gitignore", ".memory-backlog/\n")
    repo.write(f"{GUARDS}/a.toml", NO_PRINT)
    assert "a.toml:1: warning: git ignores this guard" in run("check").out
    repo.git("add", "--force", GUARDS)
    assert "0 warnings" in run("check").out


@pytest.mark.parametrize("scope", [[], ["--base", "HEAD"]])
def test_a_guard_is_warned_of_once_the_words_of_its_source_are_gone(repo, run, scope):
    repo.write(f"{GUARDS}/a.toml", f'source = "AGENTS.md::Never call print"\n{NO_PRINT}')
    repo.commit()
    repo.write("AGENTS.md", "- **Never** call\n  `print`.\n")
    assert "0 warnings" in run("check", *scope).out
    repo.write("AGENTS.md", "- Print freely.\n")
    assert "a.toml:1: warning: the words of its source are no longer in AGENTS.md" in run("check", *scope).out


def test_a_source_that_a_sparse_checkout_leaves_out_is_not_gone(repo, run):
    repo.write(f"{GUARDS}/a.toml", f'source = "web/AGENTS.md::Never print"\n{NO_PRINT}')
    repo.write("web/AGENTS.md", "Never print.\n")
    repo.commit()
    repo.git("sparse-checkout", "set", "docs")
    assert "0 warnings" in run("check").out
