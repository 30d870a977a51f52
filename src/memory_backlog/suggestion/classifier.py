"""Ranks the ways in which a rule could be enforced, from its words alone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from memory_backlog.suggestion.cues import CUES, HINT, SIGN, Cue
from memory_backlog.suggestion.model import Candidate, Kind, Rule
from memory_backlog.suggestion.passages import is_english, passages, quote
from memory_backlog.suggestion.terms import Index

# The name and the description were written to sum the rule up. A first sentence may already be the story.
_FIRST_SENTENCE_WEIGHT = 0.6
# The passages paraphrase each other, so a repeated cue is worth less than a new one.
_REPEAT_WEIGHT = 0.25
_MIN_LEAD = HINT
_MAX_QUOTES = 2


@dataclass(frozen=True)
class _Evidence:
    cue: Cue
    score: float
    passage: str
    position: int


def classify(rule: Rule) -> Iterator[Candidate]:
    """The confident candidates, best first: each scores enough by itself, and is clearly ahead of the next."""
    by_kind: dict[Kind, list[_Evidence]] = defaultdict(list)
    for evidence in _gather(rule):
        by_kind[evidence.cue.remedy.kind].append(evidence)
    ranked = sorted(by_kind.values(), key=_total, reverse=True)
    # Most rules are preferences, so a hint of one is enough when nothing at all points to a machine.
    min_score = HINT if by_kind.keys() == {Kind.PREFERENCE} else SIGN
    for case, rival in pairwise([*ranked, []]):
        if _total(case) < max(min_score, _total(rival) + _MIN_LEAD):
            return
        yield _candidate(case)


def _gather(rule: Rule) -> Iterator[_Evidence]:
    texts = passages(rule)
    # Names are often English slugs in any language, so they do not say which one the rule is in.
    english = is_english(" ".join(texts[1:]).strip() or texts[0])
    weights = (1.0, 1.0, _FIRST_SENTENCE_WEIGHT if rule.description else 1.0)
    readings = [(text, weight, _index().find(text)) for text, weight in zip(texts, weights, strict=True)]
    present = {term for _, _, found in readings for term in found}
    for cue in CUES:
        if not (present.issuperset(cue.terms) and (english or cue.any_language)):
            continue
        hits = [(text, weight, found) for text, weight, found in readings if all(term in found for term in cue.terms)]
        if hits:
            # A name is often a slug, so a description that says the same makes the better quote.
            text, weight, found = max(reversed(hits), key=lambda hit: hit[1])
            score = cue.weight * (weight + _REPEAT_WEIGHT * (len(hits) - 1))
            yield _Evidence(cue, score, text, found[cue.terms[0]])


def _total(case: list[_Evidence]) -> float:
    return sum(evidence.score for evidence in case)


def _candidate(case: list[_Evidence]) -> Candidate:
    strongest = sorted(case, key=lambda evidence: evidence.score, reverse=True)[:_MAX_QUOTES]
    quotes = dict.fromkeys(quote(evidence.passage, evidence.position) for evidence in strongest)
    distinct = (each for each in quotes if not any(each != other and each in other for other in quotes))
    return Candidate(strongest[0].cue.remedy, tuple(distinct))


@cache
def _index() -> Index:
    return Index(term for cue in CUES for term in cue.terms)
