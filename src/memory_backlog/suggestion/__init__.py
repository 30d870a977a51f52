"""Suggests how a rule could be held, and where. It uses no model, and gives the same answer every time."""

from memory_backlog.suggestion.layout import Layout
from memory_backlog.suggestion.model import Profile, Route, Rule
from memory_backlog.suggestion.profiling import Profiler, profile

__all__ = ["Layout", "Profile", "Profiler", "Route", "Rule", "profile"]
