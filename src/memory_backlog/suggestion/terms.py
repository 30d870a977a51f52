"""Finds terms in text. Phrases are looked up word by word, so a larger vocabulary takes no longer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

# Punctuation is a token too, so that no phrase is found across two clauses.
_TOKEN = r"[^\W_]+(?:['\u2019][a-z]+)?|[,;—]|[.:](?= )"
_FILLERS = frozenset({"a", "an", "the", "any", "do", "be", "ever", "my", "your", "their", "explicitly", "directly"})
_NEGATIONS = frozenset({"never", "no", "don't", "dont", "doesn't", "shouldn't", "mustn't", "avoid"})


@dataclass(frozen=True, eq=False)
class Term:
    """One idea, and the ways people write it.

    `phrases` are separated by commas, and `|` separates the choices for one word. Case, word endings and fillers
    such as "the" are ignored, and `not` stands for every negation: `not push|commit` finds "Never pushes".
    `shape` is a regular expression, for what words cannot describe.
    """

    phrases: str = ""
    shape: str | None = None


@dataclass
class _Node:
    terms: list[Term] = field(default_factory=list)
    following: dict[str, "_Node"] = field(default_factory=dict)


class Index:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._root = _Node()
        self._shapes: list[tuple[Term, re.Pattern[str]]] = []
        for term in dict.fromkeys(terms):
            if term.shape:
                self._shapes.append((term, re.compile(term.shape)))
            for words in _spellings(term):
                node = self._root
                for word in words:
                    node = node.following.setdefault(word, _Node())
                node.terms.append(term)

    def find(self, text: str) -> dict[Term, int]:
        """The terms in `text`, each with a position at which it starts."""
        found: dict[Term, int] = {}
        # Phrases that have begun and may go on, each with its start.
        begun: list[tuple[_Node, int]] = []
        for token in re.finditer(_TOKEN, text):
            stem = _stem(token[0])
            if not stem or not (begun or stem in self._root.following):
                continue
            begun.append((self._root, token.start()))
            begun = [(node.following[stem], start) for node, start in begun if stem in node.following]
            for node, start in begun:
                for term in node.terms:
                    found.setdefault(term, start)
        for term, shape in self._shapes:
            if term not in found and (match := shape.search(text)):
                found[term] = match.start()
        return found


def _spellings(term: Term) -> Iterator[list[str]]:
    for phrase in term.phrases.split(","):
        for words in product(*(choices.split("|") for choices in phrase.split())):
            if stems := [stem for word in words if (stem := _stem(word))]:
                yield stems


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    """The form that a word's inflections share; empty for a filler."""
    word = word.lower().replace("\u2019", "'")
    if word in _FILLERS:
        return ""
    if word in _NEGATIONS:
        return "not"
    # Three letters always stay, or "note" would become "not" and "sed" nothing.
    stem = re.sub(r"(?<=\w{3})(?<!not)(?:'s|ings?|e[sd]?|(?<!s)s)$", "", re.sub(r"ie[sd]$", "y", word))
    return re.sub(r"(?<=\w{2})(\w)\1$", r"\1", stem)
