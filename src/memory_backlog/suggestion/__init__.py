"""Suggests how a rule could be enforced, and where. Pure: no I/O, and the same answer every time."""

from memory_backlog.suggestion.layout import Layout
from memory_backlog.suggestion.model import Profile, Rule
from memory_backlog.suggestion.profiling import profile

__all__ = ["Layout", "Profile", "Rule", "profile"]
