"""Puts the classifier's candidates before the verifier."""

from itertools import chain, islice

from memory_backlog.suggestion.classifier import classify
from memory_backlog.suggestion.layout import Layout
from memory_backlog.suggestion.model import Profile, Remedy, Rule
from memory_backlog.suggestion.verifier import place, verify

_RETRIES = 2
_OWN_KIND_ADVICE = "Enforce the rule as this project does for others of its kind."


def profile(rule: Rule, layout: Layout) -> Profile | None:
    """How `rule` could be enforced in the repository, or None when that would be a guess."""
    if kind := (rule.kind or "").strip():
        return _chosen_by_a_person(kind, rule, layout)
    for candidate in islice(classify(rule), 1 + _RETRIES):
        if verified := verify(candidate, rule, layout):
            return verified
    return None


def _chosen_by_a_person(kind: str, rule: Rule, layout: Layout) -> Profile:
    """The kind is settled; the classifier may still know which of its remedies suits the rule."""
    spelling = kind.lower().replace("_", "-").replace(" ", "-")
    for remedy in chain((candidate.remedy for candidate in classify(rule)), Remedy):
        if remedy.kind == spelling:
            return Profile(spelling, (), place(remedy, rule, layout), remedy.advice)
    return Profile(kind, (), None, _OWN_KIND_ADVICE)
