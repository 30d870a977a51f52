"""What commits, the index and the working tree change: which files, and the text of each before and after.

Git is asked only for NUL-separated names and for blobs, never for a patch. So odd file names, attributes and the
user's diff settings make no difference. Texts are read one file at a time, however large the change is.
"""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from memory_backlog.git.command import Git, GitError
from memory_backlog.git.objects import DiffRow, blobs, diff_rows, each_blob, lines, quoted
from memory_backlog.git.partial import have_objects

MAX_TEXT_BYTES = 20 << 20
"""A larger file is data that no person wrote, and is treated like a binary one."""

_RAW = "--raw", "-z", "--no-abbrev", "--ignore-submodules=dirty"
_MOVES = "--find-renames", "-l5000"
"""Git compares every pair of files that were moved, edited and given another name, so it needs a limit on those."""


@dataclass(frozen=True, slots=True)
class Commit:
    sha: str
    parent: str | None
    time: datetime
    message: str


@dataclass(frozen=True, slots=True)
class FileDiff:
    """One changed path. A move is a `delete`, and a `create` whose old blob is that of the file that moved."""

    path: str
    on: Literal["create", "change", "delete"]
    old_blob: str | None
    new_blob: str | None
    """None where there is no text: no file, a link or a submodule."""
    is_on_disk: bool = False
    """Whether the new text is read from the working tree, since git may not have stored it yet."""
    copied_from: frozenset[str] = frozenset()
    """The files that held exactly this text before. Only `with_copies` finds out."""


def commits(git: Git, *revisions: str) -> list[Commit]:
    """The commits that `git rev-list` selects, newest first, less the merges."""
    shas = git("rev-list", "--no-merges", *revisions, "--").split()
    objects, found = blobs(git, shas), []
    for sha in shas:
        header, _, message = objects[sha].decode(errors="replace").partition("\n\n")
        if header.count("\nparent ") < 2:  # where a shallow clone ends, rev-list takes a merge for a first commit
            seconds = re.search(r"(?m)^committer .*> (\d{1,11}) ", header)
            time = datetime.fromtimestamp(int(seconds[1]) if seconds else 0, UTC)
            found.append(Commit(sha, header.partition("\nparent ")[2].partition("\n")[0] or None, time, message))
    return found


def commit_diffs(git: Git, commits: Sequence[Commit], find_moves: bool = False) -> dict[str, list[FileDiff]]:
    """What each commit changed, by its id. That is unknown where a shallow clone ends, so that one is left out."""
    shallow = _git_file(git, "shallow")
    cut_off = set(shallow.read_text().split()) if shallow.exists() else set()
    wanted = lines(commit.sha for commit in commits if commit.sha not in cut_off)
    moves = _MOVES if find_moves else ["--no-renames"]
    rows = diff_rows(git("diff-tree", "--stdin", "--root", "-r", *_RAW, *moves, stdin=wanted))
    return {sha: list(_diffs(group)) for sha, group in groupby(rows, lambda row: row.commit)}


def staged_diffs(git: Git, commit: str | None) -> list[FileDiff]:
    """From `commit` to the index. Before a repository's first commit, everything is new."""
    start = commit or git("hash-object", "-t", "tree", "--stdin")
    listing = git("diff-index", "--cached", "--ita-invisible-in-index", *_RAW, *_MOVES, start, "--")
    return list(_diffs(diff_rows(listing)))


def working_diffs(git: Git, commit: str) -> list[FileDiff]:
    """From `commit` to the working tree, untracked files included."""
    # Git compares only what an index names, so untracked files are entered in a copy of it.
    with TemporaryDirectory() as folder:
        copy = replace(git, env={**git.env, "GIT_INDEX_FILE": f"{folder}/index"})
        if (index := _git_file(git, "index")).exists():
            shutil.copy2(index, f"{folder}/index")
        empty = git("hash-object", "--stdin")
        untracked = [path for path in git.names("ls-files", "-z", "--others", "--exclude-standard") if path[-1] != "/"]
        entries = os.fsencode("".join(f"100644 {empty}\t{path}\0" for path in untracked))
        copy("update-index", "--no-split-index", "-z", "--index-info", stdin=entries)
        listing = copy("-c", "diff.autoRefreshIndex=true", "diff", "--no-color", *_RAW, *_MOVES, commit, "--")
    return [  # a sparse checkout keeps some files off the disk
        replace(diff, is_on_disk=True) if diff.new_blob and os.path.isfile(git.root / diff.path) else diff
        for diff in _diffs(diff_rows(listing))
    ]


def with_copies(git: Git, start: str | None, changes: Iterable[Sequence[FileDiff]]) -> Iterator[list[FileDiff]]:
    """Marks the exact copies in changes that follow each other from `start`. Finding edited ones would be slow."""
    tree = git.attempt("ls-tree", "-r", "-z", start) if start else None
    holding = defaultdict[str | None, set[str]](set)
    for blob, path in re.findall(r"\d+ blob (\w+)\t([^\0]+)", tree or ""):
        holding[blob].add(path)
    for diffs in changes:
        created = [diff for diff in diffs if diff.on == "create" and diff.new_blob and not diff.old_blob]
        ids = {diff.path: diff.new_blob for diff in created}
        if on_disk := [diff.path for diff in created if diff.is_on_disk]:
            hashed = git("hash-object", "--stdin-paths", stdin=lines(map(quoted, on_disk)))
            ids |= zip(on_disk, hashed.split(), strict=True)
        copies = {path: frozenset(holding[blob]) for path, blob in ids.items() if holding.get(blob)}
        yield [replace(diff, copied_from=copies[diff.path]) if diff.path in copies else diff for diff in diffs]
        for diff in diffs:
            holding[diff.old_blob].discard(diff.path)
            holding[diff.new_blob].add(diff.path)


def stored_blobs(diffs: Iterable[FileDiff]) -> list[str]:
    return [blob for diff in diffs for blob in (diff.old_blob, not diff.is_on_disk and diff.new_blob) if blob]


def texts(git: Git, diffs: Sequence[FileDiff]) -> Iterator[tuple[str, str]]:
    """The old and the new text of each file, in order. Where there is none, as in a binary file, it is empty."""
    ids = stored_blobs(diffs)
    readable = _readable(git, set(ids))
    # Among the versions of one file, each new text is the next old one, and is read once.
    contents = each_blob(git, [blob for blob, _ in groupby(ids) if blob in readable])

    @lru_cache(maxsize=1)
    def stored(blob: str) -> str:
        return _text(next(contents)) if blob in readable else ""

    for diff in diffs:
        old = stored(diff.old_blob) if diff.old_blob else ""
        if diff.is_on_disk:
            yield old, _text(_read(git.root / diff.path))
        else:
            yield old, stored(diff.new_blob) if diff.new_blob else ""


def _diffs(rows: Iterable[DiffRow]) -> Iterator[FileDiff]:
    for row in rows:
        old, new = _blob(row.old_mode, row.old_id), _blob(row.new_mode, row.new_id)
        if row.status in "DR":
            yield FileDiff(row.old_path, "delete", old, None)
        if row.status in "ARMT":
            yield FileDiff(row.path, "create" if row.status in "AR" else "change", old, new)


def _blob(mode: str, blob: str) -> str | None:
    return blob if mode.startswith("100") else None


def _text(data: bytes) -> str:
    return "" if b"\0" in data[:8000] else data.decode(errors="replace")


def _readable(git: Git, ids: set[str]) -> set[str]:
    """The blobs that are small enough to read."""
    if not have_objects(git, ids):
        raise GitError("this partial clone lacks files that are needed, and cannot fetch them; try again when online")
    found = re.findall(r"(\w+) blob (\d+)", git("cat-file", "--batch-check", "--buffer", stdin=lines(ids)))
    return {blob for blob, size in found if int(size) <= MAX_TEXT_BYTES}


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.stat().st_size <= MAX_TEXT_BYTES else b""


def _git_file(git: Git, name: str) -> Path:
    return git.root / git("rev-parse", "--git-path", name)
