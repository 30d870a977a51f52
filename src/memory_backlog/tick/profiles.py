"""Enforcement profiles for a repository's entries."""

from collections.abc import Callable
from functools import cache

from memory_backlog.enforcement import Layout, Profile, Rule, profile
from memory_backlog.git.checkout import commit_of
from memory_backlog.git.command import Git
from memory_backlog.git.objects import tracked_paths
from memory_backlog.mirror.entry import Entry


def profiler(git: Git) -> Callable[[Entry], Profile | None]:
    """The repository's files are listed once, and only if a profile is asked for."""
    layout = cache(lambda: Layout.of(tracked_paths(git) if commit_of(git, "HEAD") else ()))
    return lambda entry: profile(Rule(entry.name, entry.description, entry.body, entry.kind), layout())
