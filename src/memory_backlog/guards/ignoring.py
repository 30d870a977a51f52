"""Asking git what it ignores. A tracked file is never ignored."""

import os

from memory_backlog.ask_git import ask_git, git_names
from memory_backlog.guards.globs import fits, named_parts


def ignored_names(root: str, paths: list[str]) -> dict[str, str]:
    """For each of these files that is ignored, the name of what git's pattern is about: the file, or a folder above.

    The files need not exist. With an index, `check-ignore` would go through all of it for each path.
    """
    names = {"./" + path[len(root) :].lstrip(os.sep).replace(os.sep, "/"): path for path in paths}
    asked = "".join(f"{name}\0" for name in names).encode(errors="surrogateescape")
    answer = ask_git(root, "check-ignore", "--no-index", "--verbose", "-z", "--stdin", stdin=asked)
    fields = os.fsdecode(answer or b"").split("\0")
    rows = [row for row in zip(fields[::4], fields[2::4], fields[3::4], strict=False) if not row[1].startswith("!")]
    tracked = (
        set(git_names(root, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard") or ()) if rows else ()
    )
    return {names[name]: _subject(source, pattern, name) for source, pattern, name in rows if name[2:] not in tracked}


def ignored_folders(root: str) -> tuple[str, ...]:
    """The topmost folders of which git sees no file, each with a closing slash."""
    listing = git_names(root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory") or ()
    return tuple(os.path.join(root, *name.split("/")) for name in listing if name.endswith("/"))


def _subject(source: str, pattern: str, path: str) -> str:
    """A pattern such as `*` is about the folder of the .gitignore that holds it."""
    steps, globs = path.split("/")[1:], named_parts(pattern) or source.split("/")[-2:-1]
    return next((step for step in steps if globs and fits(globs[-1], step)), steps[-1])
