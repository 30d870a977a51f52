"""Reading files out of commits. The number of git processes does not grow with the number of files."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from typing import IO, NamedTuple

from memory_backlog.git.command import Git, GitError

Tree = dict[str, str]
"""The blob id of each path."""

_CAT = "cat-file", "--batch", "--buffer"
_LITTLE_MEMORY = ("core.deltaBaseCacheLimit", "32m"), ("core.packedGitLimit", "32m"), ("core.packedGitWindowSize", "4m")


class DiffRow(NamedTuple):
    """One file in git's raw diff. The mode and the id of a side where it does not exist are zeros."""

    commit: str
    """Empty unless git was asked for several commits."""
    old_mode: str
    new_mode: str
    old_id: str
    new_id: str
    status: str
    old_path: str
    path: str


def diff_rows(output: str) -> Iterator[DiffRow]:
    """Reads `--raw -z`: `:old-mode new-mode old-id new-id status` and its paths, with each commit's id in between."""
    fields, commit = iter(output.split("\0")[:-1]), ""
    for field in fields:
        if not field.startswith(":"):
            commit = field
            continue
        old_mode, new_mode, old_id, new_id, scored = field[1:].split()
        status, old_path = scored[0], next(fields)
        path = next(fields) if status in "RC" else old_path
        yield DiffRow(commit, old_mode, new_mode, old_id, new_id, status, old_path, path)


def listing(git: Git, commit: str, folders: Collection[str]) -> list[tuple[str, str, str]]:
    """The mode, blob id and path of each regular file directly in these folders."""
    rows = os.fsdecode(git.output("ls-tree", "-z", commit, "--", *map(_inside, folders)))
    return [row for row in re.findall(r"(\d+) \w+ (\w+)\t([^\0]+)", rows) if row[0].startswith("100")]


def tree(git: Git, commit: str, folder: str) -> Tree:
    """The regular files directly in this folder."""
    return {path: blob for _, blob, path in listing(git, commit, [folder])}


def tracked_paths(git: Git) -> list[str]:
    return git.names("ls-tree", "-r", "-z", "--name-only", "HEAD")


def blobs(git: Git, ids: Collection[str]) -> dict[str, bytes]:
    if not ids:
        return {}
    wanted = list(set(ids))
    output = BytesIO(git.output(*_CAT, stdin=lines(wanted)))
    return {blob: _next_object(output, blob) for blob in wanted}


def each_blob(git: Git, ids: Sequence[str]) -> Iterator[bytes]:
    """One at a time, so that memory does not grow with their number."""
    with git.stream(*_CAT, stdin=lines(ids), settings=_LITTLE_MEMORY) as output:
        for blob in ids:
            yield _next_object(output, blob)


def lines(items: Iterable[str]) -> bytes:
    return "".join(f"{item}\n" for item in items).encode()


def _next_object(output: IO[bytes], blob: str) -> bytes:
    size = output.readline().rpartition(b" ")[2].strip()
    data = output.read(int(size)) if size.isdigit() else None
    if data is None or output.read(1) != b"\n":
        raise GitError(f"git has lost the object {blob}; clone the repository again")
    return data


def is_blob(data: bytes, blob: str) -> bool:
    digest = hashlib.sha1 if len(blob) == 40 else hashlib.sha256
    return digest(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest() == blob


def staged(git: Git, commit: str, folder: str) -> Tree:
    """The files of `commit` that the index holds otherwise. The id is empty if more than their content differs."""
    output = git("diff-index", "--cached", "-z", "--no-renames", "--diff-filter=a", commit, "--", _inside(folder))
    return {row.path: row.new_id if row.new_mode == row.old_mode else "" for row in diff_rows(output)}


def as_committed(git: Git, contents: Mapping[str, bytes], head: Tree) -> dict[str, bytes]:
    """These working files with the line ends that they have in a commit, which git may have changed at checkout."""
    suspects = [path for path, data in contents.items() if b"\r" in data and not is_blob(data, head.get(path, ""))]
    converted = _with_converted_line_ends(git, suspects) if suspects else []
    before = blobs(git, [head[path] for path in converted if path in head])
    # A file that was committed with CRLF keeps it, whatever the settings say now.
    unix = [path for path in converted if path not in head or b"\r\n" not in before[head[path]]]
    return {**contents, **{path: contents[path].replace(b"\r\n", b"\n") for path in unix}}


def _with_converted_line_ends(git: Git, paths: list[str]) -> list[str]:
    """`hash-object` cannot tell this: it overlooks a `.gitattributes` that a sparse clone has only in its index."""
    answer = git.output("check-attr", "-z", "--stdin", "text", "eol", stdin=os.fsencode("\0".join(paths)))
    values = answer.split(b"\0")[2::3]
    by_default = git.attempt("config", "--type=bool-or-str", "core.autocrlf") in ("true", "input")
    return [
        path
        for path, text, eol in zip(paths, values[::2], values[1::2], strict=True)
        if text != b"unset" and (by_default or text != b"unspecified" or eol in (b"lf", b"crlf"))
    ]


def links_in(git: Git, commit: str) -> list[str]:
    rows = os.fsdecode(git.output("ls-tree", "-r", "-z", commit))
    return re.findall(r"\x00120000 \w+ \w+\t([^\0]+)", f"\0{rows}")


def quoted(path: str) -> str:
    """For git's line-based input, in which any name can be written this way."""
    return '"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(path)) + '"'


def literal(path: str) -> str:
    return f":(literal){path}"


def _inside(folder: str) -> str:
    return literal(f"{folder or '.'}/")
