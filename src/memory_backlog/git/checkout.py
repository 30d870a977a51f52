"""A checkout and its remote branch: where each stands, fetching, and the tick's commit."""

import os
from collections.abc import Collection
from dataclasses import dataclass, replace

from memory_backlog.git.command import Git, GitError
from memory_backlog.git.locate import Location
from memory_backlog.git.objects import literal

BOT_NAME = "memory-backlog"
BOT_EMAIL = "noreply@memory-backlog.invalid"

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
    """As it was written, then as `insteadOf` rewrites it."""
    written = git.attempt("config", "--get", "remote.origin.url")
    return [written, git("remote", "get-url", "origin")] if written else []


def current_branch(git: Git) -> str | None:
    ref = git.attempt("symbolic-ref", "--quiet", "HEAD")
    return ref and ref.removeprefix("refs/heads/")


def guess_default_branch(git: Git) -> str | None:
    """For when no tracker can say: what origin's HEAD was at cloning, else main or master, else the current one."""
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
    refspec = f"+refs/heads/{remote.branch}:{remote.ref}"
    try:
        git("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *options, remote.address, refspec)
    except GitError as error:
        raise GitError(f"{error}; check the network, the token's access, and that {remote} exists") from None
    return git("rev-parse", remote.ref)


def as_author(git: Git, name: str | None, email: str | None) -> Git:
    """Git that commits under the identity in the settings, else under its own, else under the bot's."""
    env: dict[str, str] = {}
    for key, chosen, fallback in (("name", name, BOT_NAME), ("email", email, BOT_EMAIL)):
        variables = [f"GIT_{role}_{key.upper()}" for role in ("AUTHOR", "COMMITTER")]
        if chosen:
            env |= dict.fromkeys(variables, chosen)
        elif not git.attempt("config", "--get", f"user.{key}"):
            env |= {variable: os.environ.get(variable) or fallback for variable in variables}
    return replace(git, env={**git.env, **env})


def commit(git: Git, paths: Collection[str], new_paths: Collection[str], message: str) -> None:
    """Commits these files alone. Whatever else is staged stays staged."""
    from_stdin = "--pathspec-from-file=-", "--pathspec-file-nul"
    try:
        if new_paths:
            git("add", "--force", "--intent-to-add", *from_stdin, stdin=_pathspecs(new_paths))
        git("commit", "--quiet", "--only", "--message", message, *from_stdin, stdin=_pathspecs(paths))
    except GitError as error:
        raise GitError(f"{error}; the changes are in the working tree, and the next tick commits them") from None


def _pathspecs(paths: Collection[str]) -> bytes:
    return os.fsencode("\0".join(map(literal, paths)))
