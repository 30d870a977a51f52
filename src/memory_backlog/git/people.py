"""Who the user is, and who a repository's authors are, to warn of a mirror that mentions one of them."""

import os
from pathlib import Path

from memory_backlog.ask_git import ask_git

_RECENT_COMMITS = 1000


def identities(root: Path) -> set[tuple[str, str]]:
    """Pairs of a name and an email address or login. The user's settings give one of the two at a time."""
    found = {("", os.environ.get(variable, "")) for variable in ("USER", "LOGNAME", "USERNAME")}
    for key, value in _rows(root, " ", "config", "--get-regexp", r"^(user\.(name|email)|github\.user)$"):
        found.add((value, "") if key == "user.name" else ("", value))
    found.update(_rows(root, "\0", "log", "--no-show-signature", f"-{_RECENT_COMMITS}", "--format=%an%x00%ae"))
    return found - {("", "")}


def _rows(root: Path, separator: str, *args: str) -> list[tuple[str, str]]:
    """Git's answer, or nothing: a warning is only advice."""
    return [
        line.partition(separator)[::2] for line in (ask_git(root, *args) or b"").decode(errors="replace").splitlines()
    ]
