"""The branch that a command runs on, and the message of a commit."""

import subprocess

import pytest

from memory_backlog.guards.shell.syntax import UNKNOWN
from tests.support.guards import on_disk


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A checkout on `main`, with a folder and a branch that are both named `docs`, and a worktree on `fix`."""
    root = tmp_path_factory.mktemp("branches").resolve() / "app"
    for folder in ("docs", "src"):
        (root / folder).mkdir(parents=True)
    (root / "message").write_text("From the disk\n")
    for name in ("deleted.py", "src/deleted.py"):
        (root / name).touch()
    steps = "init -b main", "add .", "commit -m x", "branch docs", "tag message", "worktree add -b fix ../tree"
    for command in steps:
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *command.split()]
        subprocess.run(git, cwd=root, env={"PATH": "/usr/bin:/bin:/usr/local/bin"}, check=True, capture_output=True)
    for name in ("deleted.py", "src/deleted.py"):
        (root / name).unlink()
    return root


@pytest.mark.parametrize(
    ("before", "branch"),
    [
        ("cd src", "main"),
        ("cd ../tree", "fix"),
        ("(cd ../tree)", "main"),
        ("cd ../tree; cd missing", "fix"),
        ('cd ../tree; cd "$folder"', "fix"),
        ("cd ..", None),
        ("git checkout -qb new origin/main", "new"),
        ("git switch --create=new", "new"),
        ("(git switch new)", "new"),
        ("git -c a=b switch new; cd src", "new"),
        ("git -C ../tree switch new", "main"),
        ("git switch new; cd ../tree", "fix"),
        ("git checkout -t origin/new", "new"),
        ("git checkout docs", "docs"),
        ("git checkout src", "main"),
        ("git checkout deleted.py", "main"),
        ("git checkout src/deleted.py", "main"),
        ("git checkout renovate/next.js", "renovate/next.js"),
        ("git checkout .", "main"),
        ("git checkout -- new", "main"),
        ("git checkout fix -- a", "main"),
        ("git checkout -p fix", "main"),
        ("git switch new; git switch -", "main"),
        ("git switch -", None),
        ("git checkout --detach", None),
        ('git checkout "$branch"', None),
        ("gh pr checkout 5", None),
        ("git branch new", "main"),
        ("git branch -m new", "new"),
        ("git stash branch new", "new"),
        ("git stash push a b", "main"),
        ("git rebase --onto a b new", "new"),
        ("git rebase --onto a b", "main"),
        ("mkdir ../trial && cd ../trial", None),
        ("mkdir new && cd new", "main"),
        ("git worktree add -b new trees/new && cd trees/new/src", "new"),
        ("git worktree add -b new ../new", "main"),
        ("git worktree add -b new ../other && cd ../other", "new"),
    ],
)
def test_the_branch_follows_the_call(root, before, branch):
    assert on_disk(f"{before}; git commit", root).commands[-1].branch() == branch


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("src", "-- src"),
        ("-q deleted.py src", "-q -- deleted.py src"),
        ("HEAD~ src", "HEAD~ -- src"),
        ("docs", "docs"),
        ("message", "message"),
        ("release-1.x", "release-1.x"),
        ("-b src main", "-b src main"),
        ("--theirs src", "--theirs src"),
    ],
)
def test_checkout_of_a_path_that_is_no_ref_is_read_with_two_dashes(root, typed, read):
    [command] = on_disk(f"git checkout {typed}", root).commands
    assert command.words == ["checkout", *read.split()]


@pytest.mark.parametrize(
    ("before", "is_held"),
    [
        ("mkdir trial && cd trial && git init", False),
        ("git init ../trial; cd ../trial", False),
        ('cd "$(mktemp -d)" && git init', False),
        ('cd "$folder" && git init', False),
        ("git init", True),
        ("git init ..", True),
        ("(mkdir trial; cd trial; git init)", True),
    ],
)
def test_a_commit_in_a_repository_that_the_call_makes_is_not_held(root, before, is_held):
    assert bool(on_disk(f"{before}; git commit -m x", root).messages) == is_held


def test_a_later_switch_does_not_change_an_earlier_command(root):
    assert on_disk("git commit; git switch new", root).commands[0].branch() == "main"


def test_git_acts_in_the_folder_of_its_option(root):
    [command] = on_disk("git -C .. -C tree commit -C HEAD", root).commands
    assert command.folder == str(root.parent / "tree")
    assert command.branch() == "fix"


@pytest.mark.parametrize(
    ("command", "messages"),
    [
        ("git commit -amOne --message=Two -m Three", ["One\n\nTwo\n\nThree"]),
        ("git commit -m One --trailer A=b --trailer 'C: d=e' -s", ["One\n\nA: b\nC: d=e\nSigned-off-by: ?"]),
        ('git commit -m "Fix $id"', ["Fix ?"]),
        ("git commit -F message", ["From the disk"]),
        ("cd src; git -C .. commit --file=message", ["From the disk"]),
        ('git commit -m "$(< message)"', ["From the disk"]),
        ("echo New > message; echo More >> message; git commit -F message", ["New\nMore"]),
        ("echo One | git commit -F -", ["One"]),
        ("git commit -F <(echo One)", ["One"]),
        ("git commit --amend --no-edit --trailer A:b", ["?\n\nA:b"]),
        ("git commit --fixup HEAD -m One", ["?\n\nOne"]),
        ("date > message; git commit -F message", []),
        ("git commit -F missing", []),
        ('git commit -m "$subject" -m Two', []),
        ("git commit -m ''", []),
        ("git commit --amend", []),
        ("git commit --dry-run -m One", []),
        ("git tag -m One v1; git stash -m One", []),
    ],
)
def test_the_message_of_a_commit(root, command, messages):
    assert [message.text.replace(UNKNOWN, "?") for message in on_disk(command, root).messages] == messages


@pytest.mark.parametrize(
    ("text", "branch"),
    [
        ("git --git-dir=.git commit", "main"),
        ("cd ..; git --git-dir ./tree/.git/ commit", "fix"),
        ("GIT_DIR=../tree/.git git commit", "fix"),
        ("git --git-dir=$HOME/.dotfiles --work-tree=$HOME commit", None),
        ("git rev-parse --git-dir", "main"),
    ],
)
def test_git_is_on_the_branch_of_the_repository_that_it_is_given(root, text, branch):
    assert on_disk(text, root).commands[-1].branch() == branch
