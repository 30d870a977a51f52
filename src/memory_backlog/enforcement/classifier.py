"""Ranks the ways in which a rule could be enforced."""

import re

from memory_backlog.enforcement.model import Candidate, Remedy, Rule

_CUES = {
    Remedy.COMMIT_LINT: r"co-author\w*|commit messages?",
    Remedy.TEXT_LINT: r"emojis?|em.dash\w*",
    Remedy.COMMAND_HOOK: r"git \w+|gh \w+|force.push|before (?:committing|pushing|merging)|never (?:commit|push)",
    Remedy.CODE_LINT: r"imports?|lint rules?",
    Remedy.PIPELINE: r"CI|coverage",
    Remedy.TEST: r"regression tests?|idempotent",
    Remedy.INSTRUCTION: r"user (?:prefers|wants)|terse|concise|ask",
}


def classify(rule: Rule) -> list[Candidate]:
    found = ((remedy, re.search(rf"(?i)\b(?:{cue})\b", rule.description[:300])) for remedy, cue in _CUES.items())
    return [Candidate(remedy, (match[0],)) for remedy, match in found if match]
