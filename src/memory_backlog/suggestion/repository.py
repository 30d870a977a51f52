"""Profiles for the entries of a git repository."""

from memory_backlog.git.checkout import commit_of
from memory_backlog.git.command import Git
from memory_backlog.git.objects import tracked_paths
from memory_backlog.suggestion.profiling import Profiler


def profiler(git: Git) -> Profiler:
    return Profiler(lambda: tracked_paths(git) if commit_of(git, "HEAD") else ())
