"""Reading files out of commits. Each function starts one git process, however many files there are."""

import hashlib
import os
import re
from collections.abc import Collection, Mapping

from memory_backlog.git.command import Git, GitError

Tree = dict[str, str]
"""The blob id of each path."""


def tree(git: Git, commit: str, folder: str) -> Tree:
    """The regular files directly in this folder."""
    listing = os.fsdecode(git.output("ls-tree", "-z", commit, "--", _inside(folder)))
    return {path: blob for mode, blob, path in re.findall(r"(\d+) \w+ (\w+)\t([^\0]+)", listing) if mode[:3] == "100"}


def tracked_paths(git: Git) -> list[str]:
    return git.names("ls-tree", "-r", "-z", "--name-only", "HEAD")


def blobs(git: Git, ids: Collection[str]) -> dict[str, bytes]:
    if not ids:
        return {}
    wanted = list(set(ids))
    output = git.output("cat-file", "--batch", stdin="".join(f"{blob}\n" for blob in wanted).encode())
    found, position = {}, 0
    for blob in wanted:
        start = output.index(b"\n", position) + 1
        size = output[position:start].split()[-1]
        if not size.isdigit():
            raise GitError(f"git has lost the object {blob}; clone the repository again")
        position = start + int(size) + 1
        found[blob] = output[start : position - 1]
    return found


def is_blob(data: bytes, blob: str) -> bool:
    digest = hashlib.sha1 if len(blob) == 40 else hashlib.sha256
    return digest(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest() == blob


def staged(git: Git, commit: str, folder: str) -> Tree:
    """What the index holds for the files that it has otherwise than `commit`."""
    fields = git.names("diff-index", "--cached", "-z", "--no-renames", "--diff-filter=M", commit, "--", _inside(folder))
    return {path: about.split()[3] for about, path in zip(fields[::2], fields[1::2], strict=True)}


def as_committed(git: Git, contents: Mapping[str, bytes]) -> dict[str, bytes]:
    """These working files with the line ends that a commit would give them, which `autocrlf` may change."""
    paths = [path for path, data in contents.items() if b"\r\n" in data]
    ids = git("hash-object", "--stdin-paths", stdin="\n".join(map(quoted, paths)).encode()).split() if paths else []
    unix = {path: contents[path].replace(b"\r\n", b"\n") for path in paths}
    return {
        **contents,
        **{path: unix[path] for path, blob in zip(paths, ids, strict=True) if is_blob(unix[path], blob)},
    }


def quoted(path: str) -> str:
    """For git's line-based input, in which any name can be written this way."""
    return '"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(path)) + '"'


def literal(path: str) -> str:
    return f":(literal){path}"


def _inside(folder: str) -> str:
    return literal(f"{folder}/")
