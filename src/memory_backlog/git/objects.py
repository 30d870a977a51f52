"""Reading files out of commits. Each function starts one git process, however many files there are."""

import hashlib
from collections.abc import Collection

from memory_backlog.git.command import Git, GitError

Tree = dict[str, str]
"""The blob id of each path."""


def tree(git: Git, commit: str, *folders: str) -> Tree:
    """The regular files directly in these folders."""
    rows = (row.partition("\t") for row in git.names("ls-tree", "-z", commit, "--", *map(_inside, folders)))
    return {path: about.rpartition(" ")[2] for about, _, path in rows if about.startswith("100")}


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
    """Whether these bytes are that blob, allowing for the CRLF that git may have put in at checkout."""

    digest = hashlib.sha1 if len(blob) == 40 else hashlib.sha256
    if digest(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest() == blob:
        return True
    return b"\r\n" in data and is_blob(data.replace(b"\r\n", b"\n"), blob)


def literal(path: str) -> str:
    return f":(literal){path}"


def _inside(folder: str) -> str:
    return literal(f"{folder}/")
