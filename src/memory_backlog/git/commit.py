"""The one way to make a commit: from given bytes, with git's plumbing.

`git commit` runs the repository's hooks, which can add a person's unfinished work, reformat files or rewrite the
message. Here the commit holds the given files and nothing else. It is signed if `commit.gpgSign` is set.
"""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from posixpath import dirname

from memory_backlog.git.command import Git
from memory_backlog.git.objects import listing, quoted

BOT_NAME = "memory-backlog"
BOT_EMAIL = "noreply@memory-backlog.invalid"

_SCRATCH_REF = "refs/memory-backlog/scratch"


def as_author(git: Git, name: str | None, email: str | None) -> Git:
    """Git that commits under the given identity, else under its own, else under the bot's."""
    env: dict[str, str] = {}
    for key, chosen, fallback in (("name", name, BOT_NAME), ("email", email, BOT_EMAIL)):
        variables = [f"GIT_{role}_{key.upper()}" for role in ("AUTHOR", "COMMITTER")]
        if chosen:
            env |= dict.fromkeys(variables, chosen)
        elif not git.attempt("config", "--get", f"user.{key}"):
            env |= {variable: os.environ.get(variable) or fallback for variable in variables}
    return replace(git, env={**git.env, **env})


def make_commit(git: Git, parent: str | None, contents: Mapping[str, bytes], message: str) -> str:
    """Returns a commit that differs from `parent` in these files. No branch, index or working file changes."""
    options = ["-p", parent] if parent else []
    if git.attempt("config", "--type=bool", "commit.gpgSign") == "true":
        options.append("--gpg-sign")
    return git("commit-tree", *options, _make_tree(git, parent, contents), stdin=message.encode())


def advance(git: Git, parent: str | None, commit: str, paths: Collection[str]) -> None:
    """Moves the current branch from `parent` to `commit`, and updates the index for these paths alone."""
    rows = listing(git, commit, set(map(dirname, paths)))
    entries = os.fsencode("".join(f"{mode} {blob}\t{path}\0" for mode, blob, path in rows if path in paths))
    # The index goes first. Left behind the branch, it would have the person's next commit undo this one.
    git("update-index", "-z", "--index-info", stdin=entries)
    git("update-ref", "-m", f"commit: by {BOT_NAME}", "HEAD", commit, parent or "")


def _make_tree(git: Git, parent: str | None, contents: Mapping[str, bytes]) -> str:
    """`fast-import` needs no index, and so none of the files that a partial clone lacks. It cannot sign, though."""
    mode_of = {path: mode for mode, _, path in listing(git, parent, set(map(dirname, contents)))} if parent else {}
    stream = [f"commit {_SCRATCH_REF}\ncommitter <> 0 +0000\ndata 0\n".encode()]
    stream += [f"from {parent}\n".encode()] if parent else []
    for path, data in contents.items():
        stream += [f"M {mode_of.get(path, '100644')} inline {quoted(path)}\ndata {len(data)}\n".encode(), data, b"\n"]
    stream.append(f'ls ""\n\nreset {_SCRATCH_REF}\n'.encode())  # print the tree, and write no ref
    _mode, _type, tree = git("fast-import", "--quiet", stdin=b"".join(stream)).split()
    return tree
