"""Puts the classifier's candidates before the verifier."""

from memory_backlog.enforcement.classifier import classify
from memory_backlog.enforcement.layout import Layout
from memory_backlog.enforcement.model import Profile, Remedy, Rule


def profile(rule: Rule, layout: Layout) -> Profile | None:
    """How `rule` could be enforced in the repository, or None when that would be a guess."""
    if rule.kind:
        remedy = next((remedy for remedy in Remedy if remedy.kind == rule.kind), None)
        if remedy is None:
            return Profile(rule.kind, (), None, "Enforce the rule in the way this project does for its kind.")
        return Profile(rule.kind, (), layout.place(remedy.kind), remedy.advice)
    for candidate in classify(rule):
        kind = candidate.remedy.kind
        return Profile(kind.value, candidate.quotes, layout.place(kind), candidate.remedy.advice)
    return None
