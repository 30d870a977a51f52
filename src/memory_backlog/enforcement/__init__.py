"""Suggests how a rule could be enforced, and where. Pure: no I/O, and the same answer every time."""

from memory_backlog.enforcement.layout import Layout
from memory_backlog.enforcement.model import Profile, Rule
from memory_backlog.enforcement.profiling import profile

__all__ = ["Layout", "Profile", "Rule", "profile"]
