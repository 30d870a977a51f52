"""The one check on links, for every file that is read or written in a repository.

Whoever can merge a pull request can commit a link, so a committed one never leads out of the working tree. A person's
own untracked link, to their dotfiles say, may lead anywhere.
"""

import os

from memory_backlog.ask_git import ask_git
from memory_backlog.errors import FileError

MAX_LINKS = 40


def follow(root: str | os.PathLike[str], path: str) -> str:
    """The real path of `path`, which starts at the repository's `root` and need not exist."""
    top = os.path.realpath(root)
    real, crossed = top, list[str]()
    ahead = _steps(path)
    while ahead:
        step = os.path.normpath(os.path.join(real, ahead.pop()))
        if not os.path.islink(step):
            real = step
        elif len(crossed) == MAX_LINKS:
            raise FileError("its links go round in a circle (replace one with a file)")
        else:
            crossed.append(step)
            target = os.readlink(step)
            real = os.path.abspath(os.sep) if os.path.isabs(target) else real
            ahead += _steps(target)
    for link in crossed:
        if is_inside(top, link) and not is_inside(top, os.path.realpath(link)) and _is_committed(link):
            name = os.path.relpath(link, top)
            raise FileError(f"{name} is a committed link that leads out of the working tree (replace it with a file)")
    return real


def is_inside(top: str, real: str) -> bool:
    """Whether a real path is in the working tree at `top`. The git folder is no part of that."""
    top, real = os.path.join(top, ""), os.path.join(real, "")
    return real.startswith(top) and ".git" not in real[len(top) :].lower().split(os.sep)


def _steps(path: str) -> list[str]:
    """The names in a path, last first."""
    return path.replace(os.sep, "/").split("/")[::-1]


def _is_committed(link: str) -> bool:
    """When git cannot say, the answer is the safe one."""
    folder, name = os.path.split(link)
    return ask_git(folder, "ls-files", "--", f":(literal,icase){name}") != b""
