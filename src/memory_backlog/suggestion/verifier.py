"""Checks a candidate against the rule and the repository, and names the file where the work would go."""

import re
from functools import cache
from typing import assert_never

from memory_backlog.suggestion.languages import LANGUAGES, PYTHON, Language
from memory_backlog.suggestion.layout import Layout
from memory_backlog.suggestion.model import Candidate, Profile, Remedy, Rule
from memory_backlog.suggestion.passages import QUOTE_LIMIT, passages
from memory_backlog.suggestion.terms import Index

_AGENT_SETTINGS = ".claude/settings.json"
_NEW_WORKFLOW = ".github/workflows/ci.yml"
_OTHER_CI = (".gitlab-ci.yml", ".circleci/config.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", "Jenkinsfile")
_INSTRUCTIONS = ("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md")
_PRE_COMMIT = ".pre-commit-config.yaml"
_TEXT_CHECKS = (".vale.ini", _PRE_COMMIT, "lefthook.yml", ".husky/pre-commit", ".githooks/pre-commit")
_COMMIT_CHECKS = (
    "commitlint.config.js",
    "commitlint.config.mjs",
    ".commitlintrc.json",
    ".gitlint",
    ".husky/commit-msg",
    ".githooks/commit-msg",
    "lefthook.yml",
)
_WORDS_IN_A_TEST_NAME = 6


def verify(candidate: Candidate, rule: Rule, layout: Layout) -> Profile | None:
    """The candidate as a profile, or None if its quotes are not the rule's or it does not fit the repository."""
    remedy, quotes = candidate.remedy, candidate.quotes
    if not quotes or not all(_is_quoted(quote, rule) for quote in quotes) or not _fits(remedy, rule, layout):
        return None
    return Profile(remedy.kind.value, quotes, place(remedy, rule, layout), remedy.advice)


def place(remedy: Remedy, rule: Rule, layout: Layout) -> str:
    """The file that already does this job, or else the conventional one to create."""
    match remedy:
        case Remedy.GUARD_HOOK | Remedy.STEP_HOOK:
            return _AGENT_SETTINGS
        case Remedy.CODE_LINT:
            language = _language(rule, layout)
            return layout.linters.get(language, language.linters.split()[0]) if language else _PRE_COMMIT
        case Remedy.TEXT_LINT:
            return _existing(_TEXT_CHECKS, layout) or _PRE_COMMIT
        case Remedy.COMMIT_LINT:
            return _existing(_COMMIT_CHECKS, layout) or _PRE_COMMIT
        case Remedy.TEST:
            return _new_test(rule, _language(rule, layout) or PYTHON, layout)
        case Remedy.PIPELINE:
            return layout.workflow or _existing(_OTHER_CI, layout) or _NEW_WORKFLOW
        case Remedy.INSTRUCTION:
            return _existing(_INSTRUCTIONS, layout) or _INSTRUCTIONS[0]
        case _:
            assert_never(remedy)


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


def _existing(paths: tuple[str, ...], layout: Layout) -> str | None:
    return next((path for path in paths if path in layout.settings), None)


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
