"""Runs the user's own regular expressions, from `redaction.patterns` and `redaction.allow`, under a deadline."""

import re
from collections.abc import Iterator

from memory_backlog.errors import Failure
from memory_backlog.redaction.model import PRIVATE_TEXT, Redaction, Rules, personal

DEADLINE = 2.0
"""The seconds of processor time that one expression may spend on one text."""


def find_patterns(text: str, rules: Rules) -> Iterator[Redaction]:
    """What the repository's patterns and the user's personal ones match."""
    named = [(pattern, f"the pattern '{pattern}' in redaction.patterns") for pattern in rules.patterns]
    # A personal pattern is never quoted, since it may be a customer's name.
    named += (
        (pattern, f"item {number} of redaction.patterns in your personal settings")
        for number, pattern in enumerate(rules.personal_patterns, 1)
    )
    for pattern, name in named:
        for start, end in _spans(pattern, text, name):
            if length := len(text[start:end].rstrip("\r\n")):  # `.` matches the first half of a CRLF
                yield personal(start, start + length, PRIVATE_TEXT)


def is_allowed(value: str, allow: tuple[str, ...]) -> bool:
    """Whether an item of `redaction.allow` equals the value or, as a regular expression, is found in it."""
    # An item is never quoted, since it may be the very credential that it allows.
    return value in allow or any(
        _is_expression(item) and _spans(item, value, f"item {number} of redaction.allow")
        for number, item in enumerate(allow, 1)
    )


def _is_expression(item: str) -> bool:
    try:
        re.compile(item)
    except (re.error, OverflowError, RecursionError):
        return False
    return bool(item)


def _spans(pattern: str, text: str, name: str) -> list[tuple[int, int]]:
    from memory_backlog.patterns import search  # most people have no patterns, and are spared its imports

    found, stuck = search(pattern, [text], DEADLINE, every=True)
    if stuck is not None:
        raise Failure(
            f"{name} did not finish in {DEADLINE:g} seconds, so the text could not be redacted; simplify it "
            "(a repeat of parts that can match the same text, such as (a|aa)+, is the usual cause)"
        )
    return found.get(0, [])
