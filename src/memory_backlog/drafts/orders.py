"""Reads the orders that a clause gives: "never run X", "use A, not B" and "run X before you commit".

A clause gives an order only if each of its words is accounted for. So a word that nobody foresaw, as in "never run
`make` on Fridays", costs a draft and does not make a wrong one.
"""

import re
from typing import NamedTuple

from memory_backlog.drafts.clauses import Clause
from memory_backlog.drafts.moments import AFTER_CHANGES, RUN_THESE, moment_of_lead, split_moment, triggers
from memory_backlog.drafts.phrases import CODE, NEVER, listed_spans, says, whole, without_consent
from memory_backlog.drafts.sentences import Sentence, as_written

_VERBS = {
    "run": "run|execute|invoke",
    "use": "use|call",
    "edit": "edit|hand-edit|modify|change|update|overwrite|write to|touch",
    "commit": "commit|check in|(?:create|stage|add) or commit|commit or (?:stage|push)",
}
_CHOICE = (
    rf"(?:always )?use ({CODE}),? (?:(?:and )?not|never|instead of|rather than) (.+?)"
    r"(?:,? for (?:all )?(?:everything|commands|dependencies|package management))?"
)
_RARE_WORK = r"\b(?:releas|deploy|publish|upgrad|migrat)"  # A step under such a heading is not for every change.
# What a command is for does not change when it must run.
_PURPOSE = rf"(?<=`) (?:to (?!run)|and (?=fix|address|resolve|{CODE} any))[^,]*$"


class Ban(NamedTuple):
    verb: str
    """A key of `_VERBS`."""
    spans: list[str]
    unless_asked: bool
    instead: str = ""
    """The A of "use A, not B", which must be a command too."""


class Requirement(NamedTuple):
    spans: list[str]
    says_run: bool
    """If not, the spans may be no commands."""
    before: list[str]
    paths: list[str]
    """The code span of "after changing `src/`"."""
    is_for_code: bool
    """Whether it is for "code changes", which leaves documents out."""


def ban_in(clause: Clause, sentence: Sentence) -> Ban | None:
    if clause.follows_prose:
        return None
    stated = re.sub(f"(?i)^(?:no|{NEVER}) (?=`)", "never use ", clause.text)
    text = without_consent(stated)
    for verb, words in _VERBS.items():
        if found := whole(rf"{NEVER} (?:manually |directly )?(?:{words})(?: or (?:{words}))?(?: (.+))?", text):
            items = found[1] or ""
            if whole(r"(?:it|them|this file|these files)? ?(?:directly|manually|by hand)?", items):
                items = _subject(clause, sentence)
            if spans := listed_spans(items, allows_words=True):
                return Ban(verb, spans, text != stated)
    choice = whole(_CHOICE, text)
    if choice and not clause.may_be_a_mistake and (spans := listed_spans(choice[2])):
        return Ban("use", spans, text != stated, as_written(choice[1][1:-1]))
    return None


def alternatives(sentence: Sentence) -> list[str]:
    """The code spans that the paragraph offers in place of what it forbids."""
    offer = rf"(?i)(?<!not )(?<!n't )(?<!never )\b(?:use|run|prefer|always|through|via|with|instead:) ({CODE})"
    return [as_written(span[1:-1]) for span in re.findall(offer, f"{sentence.before} {sentence.text} {sentence.after}")]


def requirement_in(clause: Clause) -> Requirement | None:
    """The moment is in the clause, or else in what leads it: "Before committing:", and then a list of commands."""
    if "`" not in clause.text or clause.follows_prose or says(_RARE_WORK, " ".join(clause.leads)):
        return None
    moment, order = split_moment(re.sub(rf"(?i)^{NEVER} (?:skip|forget to run) ", "run ", clause.text))
    items = whole(rf"(?:{RUN_THESE} )*(`.*`)(?: {RUN_THESE})*", re.sub(_PURPOSE, "", order))
    if not items or clause.may_be_a_mistake or says(" or ", items[1]) or not (spans := listed_spans(items[1])):
        return None
    says_run = says(r"\b(?:run|execute)\b", order)
    if moment and not says_run and not says(r"\bpass", order):
        return None
    moments = [moment] if moment else [moment_of_lead(lead) for lead in clause.leads if clause.is_listed]
    before = list(dict.fromkeys(trigger for one in moments for trigger in triggers(one)))
    change = next((one for one in moments if whole(AFTER_CHANGES, one)), "")
    paths = [span[1:-1] for span in re.findall(CODE, change)]
    return Requirement(spans, says_run, before, paths, says(r"\bcode\b", change)) if before else None


def _subject(clause: Clause, sentence: Sentence) -> str:
    """What "do not edit it" is about: the code span that opens the paragraph, if no other path has come since."""
    earlier = sentence.before + sentence.text.partition(clause.text)[0]
    first, *others = re.findall(CODE, earlier) or [""]
    return first if earlier.startswith("`") and not re.search("[./]", "".join(others)) else ""
