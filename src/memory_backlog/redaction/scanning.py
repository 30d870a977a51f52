"""Searching that costs nothing until it is needed."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

MASK = "\0"
"""Stands in for each character of a placeholder while the detectors look."""

Span = tuple[int, int]


@cache
def regex(pattern: str) -> re.Pattern[str]:
    """Compiled on first use. In ASCII mode, so that `\\b` also falls between a secret and CJK text."""
    return re.compile(pattern, re.ASCII)


def lower(text: str) -> str:
    """Lower case with every character at its old index: only the Turkish dotted I would become two."""
    return text.replace("İ", "I").lower()


def occurrences(text: str, literal: str) -> Iterator[int]:
    """Each index at which the literal starts."""
    index = text.find(literal)
    while index >= 0:
        yield index
        index = text.find(literal, index + len(literal))


def long_words(text: str) -> list[Span]:
    """Each run of 12 characters or more with no space. Generated values stand nowhere else, and prose has few."""
    # A pattern that starts with a literal is tried only where that stands, and not at every character.
    spaced = " " + text.replace("\n", " ")
    return [(word.start(), word.end() - 1) for word in regex(" [^ ]{12,}+").finditer(spaced)]


def matches_in(pattern: str, text: str, spans: Iterable[Span]) -> list[re.Match[str]]:
    return [match for span in spans for match in regex(pattern).finditer(text, *span)]


def line_before(text: str, index: int, reach: int) -> str:
    """What precedes the index on its line. The reach is limited, or one long line would take quadratic time."""
    return text[max(0, index - reach) : index].rpartition("\n")[2]


def word_set(words: str) -> frozenset[str]:
    """Lets a vocabulary be written as a paragraph."""
    return frozenset(words.split())
