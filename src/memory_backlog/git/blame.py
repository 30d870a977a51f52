"""Which commit wrote a line, and which commits came after it."""

import os
import re
from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from memory_backlog.git.command import Git
from memory_backlog.git.objects import diff_rows, literal
from memory_backlog.git.partial import have_objects, promisor


class Origin(NamedTuple):
    commit: str
    time: datetime


def origins(git: Git, path: str, lines: Collection[int]) -> dict[int, Origin]:
    """By the number of the line in the working tree. One that was never committed is left out.

    A line that was only indented, or moved within its file, keeps its origin.
    """
    path = os.path.relpath(os.path.realpath(git.root / path), git.root)  # CLAUDE.md is often a link
    if promisor(git) and not _have_versions(git, path):
        return {}
    ranges = [f"-L{line},{line}" for line in lines]
    output = git.attempt("blame", "--line-porcelain", "-w", "-M", "--no-ignore-revs-file", *ranges, "--", path)
    found = re.findall(r"(?m)^([0-9a-f]{40,}) \d+ (\d+).*\n(?:.*\n)*?committer-time (\d{1,11})", output or "")
    return {
        int(line): Origin(commit, datetime.fromtimestamp(int(seconds), UTC))
        for commit, line, seconds in found
        if commit.strip("0")
    }


def descendants(git: Git, commit: str) -> set[str]:
    """Up to HEAD. A branch that started earlier and was merged later is not among them."""
    return set(git("rev-list", "--ancestry-path", f"{commit}..HEAD", "--").split())


def _have_versions(git: Git, path: str) -> bool:
    log = "log", "--no-show-signature"
    if not have_objects(git, (git.attempt(*log, "--format=%T") or "").split()):
        return False
    raw = "--format=", "--raw", "-z", "-m", "--no-abbrev", "--no-renames", "--no-follow"
    rows = diff_rows(git.attempt(*log, *raw, "--", literal(path)) or "")
    return have_objects(git, {blob for row in rows for blob in (row.old_id, row.new_id) if blob.strip("0")})
