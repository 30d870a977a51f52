"""Whose guards hold: those of other worktrees and repositories, of a sparse checkout, and the user's own."""

import pytest

from memory_backlog.guards import hits
from tests.support.calls import FORCE_PUSH, command, event, save_guard

NPM = '[[command]]\nrun = "npm"\n'
ADD_ALL = '[[command]]\nrun = "git add"\n[[commit]]\ntext = "x"\n'
EXAMPLES = '[examples]\nstops = ["git push -f"]\nallows = ["ls"]\n'


@pytest.fixture
def other(repo, monkeypatch):
    """Another repository, seen from a session in `repo`."""
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.root))
    return repo.another_checkout()


@pytest.fixture
def mine(repo, home):
    def save(name, matchers=FORCE_PUSH, top=""):
        return repo.write(home / f".config/memory-backlog/guards/{name}.toml", f'message = "Mine."\n{top}\n{matchers}')

    return save


def writing(path):
    return event("Write", {"file_path": str(path), "content": "x"})


def test_a_worktree_keeps_the_sessions_guards_but_for_those_of_the_same_name(repo, send):
    repo.git("worktree", "add", tree := repo.root.parent / "tree")
    save_guard(repo, "one")
    save_guard(repo, "two", NPM + '[[file]]\npaths = "/src"')
    repo.write(tree / ".memory-backlog/guards/one.toml", 'message = "No."\n[[command]]\nrun = "pip"')
    decisions = [send(f"cd {tree} && {text}").decision for text in ("git push -f", "pip", "npm ci", "touch src/a")]
    assert decisions == [None, "deny", "deny", "deny"]


def test_another_repositorys_guards_are_added_and_named_and_nothing_is_written_there(repo, other, send):
    save_guard(repo, "no-force")
    save_guard(other, "pnpm", NPM)
    assert send("git push -f", cwd=other.root).decision == "deny"
    assert f"guard pnpm of {other.root}" in send(f"cd {other.root} && npm ci").reason
    assert send("npm ci").decision is None
    assert not (other.root / ".git/memory-backlog").exists()
    assert hits.recent(other.root / ".git/memory-backlog") == {"pnpm": 1}


def test_the_sessions_paths_start_at_its_own_root(repo, other, send):
    save_guard(repo, "frozen", '[[file]]\npaths = "/src"')
    assert send(writing(other.root / "src/a")).decision is None


def test_another_repositorys_monitor_is_never_run(repo, other, send):
    save_guard(other, "frozen", '[[file]]\nadds = "x"')
    other.git("config", "core.fsmonitor", other.hook("monitor", f"touch {other.root}/ran"))
    other.write(".gitignore", "a\n")
    assert send(writing(other.root / "a")).decision is None
    assert not (other.root / "ran").exists()


def test_only_a_repository_with_no_remote_is_a_throwaway_one(repo, other, mine, send):
    save_guard(repo, "team", ADD_ALL + FORCE_PUSH)
    mine("own", ADD_ALL)
    work = f"cd {other.root} && git add . && git commit -m x"
    assert send(work).decision == "deny"
    other.git("remote", "remove", "origin")
    assert send(work).decision is None
    assert send(f"cd {other.root} && git push -f").decision == "deny"
    repo.git("remote", "remove", "origin")
    assert send("git add .").decision == "deny"


def test_guards_that_a_sparse_checkout_leaves_out_are_read_from_the_index(repo, send):
    save_guard(repo, "no-force")
    repo.commit()
    repo.git("sparse-checkout", "set", "docs")
    save_guard(repo, "pnpm", NPM)
    assert [send(text).decision for text in ("git push -f", "npm ci", "git push -f")] == ["deny"] * 3


@pytest.mark.parametrize(
    ("needed", "decision"), [("web/a.lock", "deny"), ("web", "deny"), ("docs/gone", None), ("b", None)]
)
def test_if_exists_counts_a_path_that_a_sparse_checkout_leaves_out(repo, send, needed, decision):
    save_guard(repo, "no-force", f'if_exists = "{needed}"\n{FORCE_PUSH}')
    repo.write("web/a.lock", "")
    gone = repo.write("docs/gone", "")
    repo.commit()
    repo.git("sparse-checkout", "set", "docs")
    gone.unlink()
    assert send("git push -f").decision == decision


def test_a_personal_guard_holds_beside_a_repositorys_of_the_same_name(repo, home, mine, send):
    mine("rule")
    save_guard(repo, "rule", action="remind")
    reason = send("git push -f").reason
    assert "memory-backlog guard rule" in reason
    assert "memory-backlog personal guard rule" in reason
    assert hits.recent(home / ".local/state/memory-backlog") == {"rule": 1}
    assert hits.recent(repo.root / ".git/memory-backlog") == {"rule": 1}


def test_a_personal_guards_paths_and_needs_are_those_of_the_checkout_acted_in(repo, other, home, mine, send):
    mine("frozen", '[[file]]\npaths = "src/"')
    mine("pnpm", NPM, 'if_exists = "pnpm-lock.yaml"')
    other.write("pnpm-lock.yaml", "")
    assert [send(writing(root / "src/a")).decision for root in (other.root, home)] == ["deny", None]
    assert [send("npm ci", cwd=root).decision for root in (other.root, repo.root, home)] == ["deny", None, None]


@pytest.mark.parametrize(
    "text",
    [
        "rm ~/dotfiles/guards/a.toml",
        "echo > ~/.config/memory-backlog/guards/a.toml",
        "rm ~/.config/memory-backlog",
        'rm "$HOME/dotfiles/guards/a.toml"',
    ],
)
def test_changing_a_personal_guard_that_passes_is_an_ask_by_any_of_its_paths(repo, home, mine, send, text):
    (home / "dotfiles").mkdir()
    (home / ".config").mkdir()
    (home / ".config/memory-backlog").symlink_to(home / "dotfiles")
    mine("a")
    assert send(text).decision is None
    mine("a", FORCE_PUSH + EXAMPLES)
    assert send(text).decision == "ask"


def test_with_no_guards_the_hook_leaves_nothing_behind(repo, home, send):
    call = command("ls")
    for name in ("PreToolUse", "PostToolUse", "Stop"):
        send(call | {"hook_event_name": name})
    assert not (repo.root / ".git/memory-backlog").exists()
    assert not (home / ".local").exists()
