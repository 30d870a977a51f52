"""Enforcement profiles for a repository's entries."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from memory_backlog.git.checkout import commit_of
from memory_backlog.git.command import Git
from memory_backlog.git.objects import tracked_paths
from memory_backlog.mirror.entry import Entry

if TYPE_CHECKING:
    from memory_backlog.suggestion import Profile


def profiler(git: Git) -> Callable[[Entry], "Profile | None"]:
    """The classifier is loaded, and the repository's files are listed, only when a profile is first asked for."""

    @cache
    def ready() -> Callable[[Entry], "Profile | None"]:
        from memory_backlog.suggestion import Layout, Rule, profile

        layout = Layout.of(tracked_paths(git) if commit_of(git, "HEAD") else ())
        return lambda entry: profile(Rule(entry.name, entry.description, entry.body, entry.kind), layout)

    return lambda entry: ready()(entry)
