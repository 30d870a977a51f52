"""Partial clones. Git would fetch each missing object in a request of its own, so we ask for all at once."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from memory_backlog.git.command import Git, GitError
from memory_backlog.git.objects import lines

# What git itself runs for a missing object.
_FETCH = "-c fetch.negotiationAlgorithm=noop fetch --no-tags --no-write-fetch-head --recurse-submodules=no"


def promisor(git: Git) -> str | None:
    """The remote that has promised the missing objects. None if the clone is not partial."""
    settings = git.attempt("config", "--type=bool", "--get-regexp", r"^remote\..*\.promisor$") or ""
    found = re.search(r"(?m)^remote\.(.*)\.promisor true$", settings)
    return found[1] if found else None


def have_objects(git: Git, ids: Collection[str]) -> bool:
    """Whether these blobs or trees are here, after one try to fetch the rest. A tree comes without its blobs."""
    if not ids or not (remote := promisor(git)) or not (missing := _missing(git, ids)):
        return True
    impatient = replace(git, retry_policy=replace(git.retry_policy, max_wait=0))
    with suppress(GitError):
        impatient.online(*_FETCH.split(), "--filter=blob:none", "--stdin", "--", remote, stdin=lines(missing))
    return not _missing(git, missing)


def _missing(git: Git, ids: Collection[str]) -> set[str]:
    """`cat-file` would fetch them to answer."""
    options = "--objects", "--no-object-names", "--filter=tree:0", "--missing=allow-any", "--ignore-missing"
    return set(ids) - set(git("rev-list", *options, "--stdin", stdin=lines(ids)).split())
