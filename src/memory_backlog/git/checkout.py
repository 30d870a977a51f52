"""A checkout and its remote branch: where each stands, fetching and pushing."""

from dataclasses import dataclass

from memory_backlog.git.command import Git, GitError
from memory_backlog.git.locate import Location

_UNFINISHED = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


@dataclass(frozen=True, slots=True)
class Remote:
    address: str
    """`origin`, or a URL in a checkout that has no such remote."""
    branch: str

    @property
    def ref(self) -> str:
        return f"refs/remotes/origin/{self.branch}"

    def __str__(self) -> str:
        return f"origin/{self.branch}"


def origin_addresses(git: Git) -> list[str]:
    """The address of `origin` as it was written, and then as `insteadOf` rewrites it."""
    written = git.attempt("config", "--get", "remote.origin.url")
    return [written, git("remote", "get-url", "origin")] if written else []


def current_branch(git: Git) -> str | None:
    ref = git.attempt("symbolic-ref", "--quiet", "HEAD")
    return ref and ref.removeprefix("refs/heads/")


def guess_default_branch(git: Git) -> str | None:
    """What origin's HEAD was at cloning, else main or master, else the current branch."""
    if ref := git.attempt("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"):
        return ref.removeprefix("refs/remotes/origin/")
    usual = git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads/main", "refs/heads/master").split()
    current = current_branch(git)
    return usual[0] if usual and current not in usual else current


def require_branch(git: Git, location: Location, branch: str | None) -> None:
    for marker, operation in _UNFINISHED.items():
        if (location.git_dir / marker).exists():
            raise GitError(f"the checkout is in the middle of a {operation}; finish or abort it first")
    current = current_branch(git)
    if current is None or current != branch:
        where = f"on {current}" if current else "on a detached head"
        raise GitError(f"the checkout is {where}, not on {branch or 'a branch'}; switch to it, or use --dry-run")


def commit_of(git: Git, ref: str) -> str | None:
    return git.attempt("rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}")


def merge_base(git: Git, one: str, other: str) -> str | None:
    return one if one == other else git.attempt("merge-base", one, other)


def fetch(git: Git, remote: Remote, *options: str) -> str:
    """Returns the remote branch's head."""
    command = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *options, remote.address]
    advice = f"check the token's access, and that {remote} exists"
    git.online(*command, f"+refs/heads/{remote.branch}:{remote.ref}", advice=advice)
    return git("rev-parse", remote.ref)


def push(git: Git, remote: Remote, commit: str, advice: str, force: bool = False) -> None:
    refspec = f"{'+' if force else ''}{commit}:refs/heads/{remote.branch}"
    git.online("push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", remote.address, refspec, advice=advice)
