"""Finds what is private in a text, and replaces it.

The hook imports this package in a fresh process, so it needs nothing heavier than `re`, and a detector compiles
a pattern only after a cheap test has said that it can match.
"""

from memory_backlog.redaction.engine import find, redact
from memory_backlog.redaction.model import DEFAULT_ALLOW_EMAILS, Redaction, Rules

__all__ = ["DEFAULT_ALLOW_EMAILS", "Redaction", "Rules", "find", "redact"]
