"""Who the user is, and who a repository's authors are, to warn of a mirror that mentions one of them."""

import os
from pathlib import Path

from memory_backlog.ask_git import start_git

_RECENT_COMMITS = 1000


def identities(root: Path) -> set[tuple[str, str]]:
    """Pairs of a name and an email address or login. The user's settings give one of the two at a time."""
    settings = start_git(root, "config", "--get-regexp", r"^(user\.(name|email)|github\.user)$")
    authors = start_git(root, "log", "--no-show-signature", f"-{_RECENT_COMMITS}", "--format=%an%x00%ae")
    found = {("", os.environ.get(variable, "")) for variable in ("USER", "LOGNAME", "USERNAME")}
    found.update((value, "") if key == "user.name" else ("", value) for key, value in _rows(settings(), " "))
    return found.union(_rows(authors(), "\0")) - {("", "")}


def _rows(answer: bytes | None, separator: str) -> list[tuple[str, str]]:
    """With no answer there are none, as a warning is only advice."""
    return [line.partition(separator)[::2] for line in (answer or b"").decode(errors="replace").splitlines()]
