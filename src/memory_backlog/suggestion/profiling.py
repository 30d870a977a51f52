"""Makes a rule's profile: the classifier proposes remedies, and the verifier keeps the first that fits."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, islice

from memory_backlog.mirror.entry import Entry
from memory_backlog.suggestion.classifier import classify
from memory_backlog.suggestion.layout import Layout
from memory_backlog.suggestion.model import Profile, Remedy, Rule
from memory_backlog.suggestion.verifier import place, verify

_RETRIES = 2


class Profiler:
    """Profiles the entries of one repository. Its tracked files are listed once, when they are first needed."""

    def __init__(self, tracked_paths: Callable[[], Iterable[str]]) -> None:
        self._tracked_paths = tracked_paths

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self._tracked_paths())

    def __call__(self, entry: Entry) -> Profile | None:
        return profile(Rule(entry.name, entry.description, entry.body, entry.kind), self.layout)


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
            return Profile(spelling, (), remedy.route, place(remedy, rule, layout), remedy.advice)
    return Profile(kind, ())
