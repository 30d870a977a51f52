"""The names and logins of the user and of a repository's authors, to warn of a mirror that mentions one."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from memory_backlog.ask_git import ask_git

_RECENT_COMMITS = 1000

# One of these words in an identity means that all of it belongs to a program or a group, as in "Renovate Bot".
_NO_PERSON = """
    action actions agent aider authors automation backlog bot ci codex copilot cursor cursoragent dependabot github
    gitlab hydraflow inc jenkins renovate robot team
"""
# Default accounts, roles and shared mailboxes. A person may commit under one, but the word names nobody.
_GENERIC = """
    admin administrator app author build builder claude code codespace committer contact contributor debian default
    deploy dev developer docker ec2-user email example git guest hello hey hi info mail maintainer me name no-reply
    nobody node none noreply office opensource oss owner pi python release reviewer root runner sandbox security
    support system test tester the ubuntu unknown user username vagrant vscode work www-data you your
"""


def find_people(root: Path) -> frozenset[str]:
    """Each word of a person's name, and each login: `{"Dana", "Müller", "dmueller"}`."""
    no_person, generic = set(_NO_PERSON.split()), set(_GENERIC.split())
    people = {os.environ.get(variable, "") for variable in ("USER", "LOGNAME", "USERNAME")}
    for name, email in set(_identities(root)):
        login = re.sub(r"^\d+\+|\+.*", "", email.partition("@")[0])  # 583231+dana@users.noreply…, dana+work@…
        if no_person.isdisjoint(re.findall(r"\w+", f"{name} {login}".lower())):
            people.update(re.split(r'[\s,()"]+', name), [login])
    return frozenset(word for word in people if word and word.lower() not in generic | no_person)


def _identities(root: Path) -> Iterator[tuple[str, str]]:
    """Names and email addresses. The user's settings give one of the two at a time."""
    for key, value in _rows(root, " ", "config", "--get-regexp", r"^(user\.(name|email)|github\.user)$"):
        yield ("", value) if key == "user.email" else (value, "")
    yield from _rows(root, "\0", "log", "--no-show-signature", f"-{_RECENT_COMMITS}", "--format=%an%x00%ae")


def _rows(root: Path, separator: str, *args: str) -> list[tuple[str, str]]:
    """Git's answer, or nothing: a warning is only advice."""
    return [
        line.partition(separator)[::2] for line in (ask_git(root, *args) or b"").decode(errors="replace").splitlines()
    ]
