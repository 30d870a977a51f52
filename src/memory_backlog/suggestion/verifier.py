"""Checks a candidate against the rule and the repository, and names the file where the work would go."""

import re
from functools import cache

from memory_backlog.suggestion.languages import LANGUAGES, Language
from memory_backlog.suggestion.layout import Layout
from memory_backlog.suggestion.model import Candidate, Profile, Remedy, Rule
from memory_backlog.suggestion.passages import QUOTE_LIMIT, passages
from memory_backlog.suggestion.terms import Index

_OTHER_CI = (".gitlab-ci.yml", ".circleci/config.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", "Jenkinsfile")
_WORDS_IN_A_TEST_NAME = 6


def verify(candidate: Candidate, rule: Rule, layout: Layout) -> Profile | None:
    """The candidate as a profile, or None if its quotes are not the rule's or it does not fit the repository."""
    remedy, quotes = candidate.remedy, candidate.quotes
    if not quotes or not all(_is_quoted(quote, rule) for quote in quotes) or not _fits(remedy, rule, layout):
        return None
    return Profile(remedy.kind.value, quotes, remedy.route, place(remedy, rule, layout), remedy.advice)


def place(remedy: Remedy, rule: Rule, layout: Layout) -> str | None:
    """Where real work would go: the repository's own linter settings or workflow, or a new test file."""
    if remedy is Remedy.CODE_LINT and (language := _language(rule, layout)):
        return layout.linters.get(language)
    if remedy is Remedy.TEST and (language := _language(rule, layout)):
        return _new_test(rule, language, layout)
    if remedy is Remedy.PIPELINE:
        return layout.workflow or next((path for path in _OTHER_CI if path in layout.settings), None)
    return None


def _is_quoted(quote: str, rule: Rule) -> bool:
    is_short_line = len(quote) <= QUOTE_LIMIT and quote.splitlines() == [quote]
    return is_short_line and any(quote in text for text in (rule.name, rule.description, rule.body))


def _fits(remedy: Remedy, rule: Rule, layout: Layout) -> bool:
    """A check on code needs code of its language. A repository with no code yet could take any."""
    if remedy not in (Remedy.CODE_LINT, Remedy.TEST) or not layout.languages:
        return True
    mentioned = _mentioned(rule)
    return not mentioned or any(language in layout.languages for language in mentioned)


def _language(rule: Rule, layout: Layout) -> Language | None:
    mentioned = _mentioned(rule)
    shared = [language for language in layout.languages if language in mentioned]
    return next(iter(shared or mentioned or layout.languages), None)


def _mentioned(rule: Rule) -> list[Language]:
    found = _mentions().find("; ".join(passages(rule)))
    return [language for language in LANGUAGES if language.mention in found]


def _new_test(rule: Rule, language: Language, layout: Layout) -> str:
    # Letters only, since most languages need the file's name to be an identifier.
    words = [word for word in re.findall(r"[a-z]{2,20}", passages(rule)[0].lower()) if word != "feedback"]
    words = words[:_WORDS_IN_A_TEST_NAME] or ["rule"]
    extensions = language.extensions.split()
    name = language.test_file.format(
        snake="_".join(words),
        pascal="".join(word.title() for word in words),
        extension=next((each for each in extensions if each in layout.extensions), extensions[0]),
    )
    return f"{layout.test_folders.get(language, language.test_folder)}/{name}"


@cache
def _mentions() -> Index:
    return Index(language.mention for language in LANGUAGES)
