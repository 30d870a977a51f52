"""Finds the clauses of a sentence that hold always: those that no condition, hedge or exception qualifies."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from memory_backlog.drafts.moments import moment_of_lead, split_moment
from memory_backlog.drafts.phrases import CONSENT, NEVER, bare, says, split_clauses, whole, without_consent
from memory_backlog.drafts.sentences import Sentence

_MOST_CLAUSES = 12
_HEDGE = (
    r"\b(?:if|when|whenever|while|unless|except|exceptions?|until|during|prefer\w*|avoid|try|ideally|usually|generally"
    r"|normally|typically|consider|optional\w*|recommended|possible|needed|necessary|relevant|applicable|examples?)\b"
    r"|\((?:or|for|on|in|from|with|against)\b|\bonly\)"
)
# Under these headings, a rule is only for an occasion.
_OCCASION = (
    r"\b(?:troubleshooting|debugging|(?:common|known) issues|problems|fail\w+|workarounds?|phase|task \d|this task"
    r"|reviewing|windows|macos|linux|cloud|sandbox\w*|sub-?agents?|worktrees?|mode)\b"
)
_PART = r"\b(?:front-?end|back-?end|website|docs|documentation|ui|design|logging|output|titles?)\b|\w/(?!\w)"
_OPENS_A_CASE = r"(?:^|[.:] )(?:if|when|whenever|while|during|for|on) "
_LONGEST_LABEL = 5
# "On Windows" and "Adding a package" limit what follows them.
_SCOPE = (
    r"^\W*(?:(?:for|on|in|inside|within|from|against|at least|before|after)\b(?! (?:ai|agents|claude)\b)"
    r"|\w+ing (?:an?|new) )"
)
# What follows a rule mostly gives its reason, in any words. Only these take some of the rule back.
_EXCEPTION = (
    r"\b(?:unless|except|exceptions?|until|only (?:if|when|for|on|in|after)|if you (?:must|need|have to|really)"
    r"|(?:is|are|it's) (?:fine|ok|okay|allowed|acceptable)|(?:may|can) (?:be )?skip\w*)\b"
)
_NEGATIVE = r"\b(?:never|not?|don'ts?|avoid|mistakes?|anti-?patterns?|bad|wrong|forbidden|banned|prohibited)\b|[❌🚫]"
_FORBIDDING = (
    r"(?:\w+ly )?(?:forbidden|banned|prohibited|blocked|disallowed)(?: git| shell)?(?: \w+s)?|don'ts|what not to do"
    r"|(?:commands|things) (?:you must |to )?never (?:to )?(?:run|do)"
    rf"|{NEVER}(?: do| (?P<verb>run|execute|use|edit|modify|touch|commit))?"
    r"(?: any of)?(?: these| this| the following)?(?: commands| files| things)?"
)


class Clause(NamedTuple):
    text: str
    """Without what is in brackets. Under a heading such as "Forbidden", it has gained the word "never"."""
    leads: tuple[str, ...]
    """The sentence's leads, and then its earlier clauses."""
    is_listed: bool
    """Whether it follows a bullet or a colon, and so may complete what its leads say."""
    is_whole: bool
    """False if its object may be elsewhere, as in "`.env`: never commit" and "Never commit:"."""
    follows_prose: bool
    """Whether its paragraph has said more than labels and other orders. If so, it may be only for the case told of."""

    @property
    def may_be_a_mistake(self) -> bool:
        """Under "Common mistakes", "Use `npm`, not `pnpm`" is what not to do."""
        return any(says(_NEGATIVE, re.sub(r"\(.*\)", "", lead)) for lead in self.leads[-2:])


def clauses_in_force(sentence: Sentence) -> Iterator[Clause]:
    if says(_OPENS_A_CASE, sentence.before) or says(_EXCEPTION, sentence.after) or any(map(_limits, sentence.leads)):
        return
    parts = split_clauses(re.sub(rf"(?i)^(unless {CONSENT}), (.*?)\.?$", r"\2 \1", sentence.text))
    if len(parts) > _MOST_CLAUSES:
        return
    taken_back = max((index for index, part in enumerate(parts) if _takes_back(part)), default=0)
    for index, part in enumerate(parts):
        if _is_condition(part):
            return
        if index >= taken_back:
            leads, text = (*sentence.leads, *parts[:index]), bare(part)
            is_listed = sentence.is_listed or f"{parts[index - 1]}: {part}" in sentence.text
            is_whole = not sentence.before and f"{part.rstrip(':')}:" not in sentence.text and "`" not in "".join(leads)
            follows_prose = _has_prose(sentence, parts[:index])
            yield Clause(_opening(leads, text) + text if is_listed else text, leads, is_listed, is_whole, follows_prose)


def is_for_a_part(sentence: Sentence) -> bool:
    """Whether it stands under a heading for a part of the repository, such as "Frontend"."""
    return any(re.search(_PART, lead, re.IGNORECASE) for lead in sentence.leads)


def in_full(sentence: Sentence) -> str:
    """The sentence, after the lead that it depends on, if any: "Forbidden: `git stash`"."""
    leads = [lead for lead in sentence.leads if moment_of_lead(lead) or _forbidding(lead)]
    if not leads or not sentence.is_listed or says(rf"^\W*(?:{NEVER}|no)\b", sentence.text):
        return with_subject(sentence)
    return f"{leads[-1].rstrip('.:')}: {sentence.text}"


def with_subject(sentence: Sentence) -> str:
    """A paragraph that opens with a code span is about that, as in "`man/` is generated. Don't edit it."."""
    return f"{sentence.before} {sentence.text}" if sentence.before.startswith("`") else sentence.text


@lru_cache(maxsize=256)  # Each item of a list has the same leads.
def _limits(lead: str) -> bool:
    """A lead-in that is more than a label may say whom or what its list is for, so it must be understood."""
    is_label = not lead.endswith(":") or len(bare(lead).split()) < _LONGEST_LABEL
    is_understood = is_label or moment_of_lead(lead) or _forbidding(lead) or says(r"^these\b", lead)
    return not is_understood or _is_condition(re.sub("(?i) to avoid:?$", "", lead)) or says(_OCCASION, lead)


def _is_condition(text: str) -> bool:
    """Neither "unless asked" nor a moment such as "before you commit" is one, since a guard can say those."""
    text = without_consent(text)
    if says(r"\bonly\b", text):
        text = re.sub(f"(?i) (?:when|if) {CONSENT}", "", text)
    return says(_HEDGE, text) or (says(_SCOPE, text) and not split_moment(bare(text))[0])


def _has_prose(sentence: Sentence, earlier: list[str]) -> bool:
    """`earlier` are the clauses so far. One that ends in a colon is a lead-in."""
    said = [text for text in map(bare, [*sentence.before.split(". "), *earlier]) if len(text.split()) > _LONGEST_LABEL]
    is_led = any(_limits(f"{one}:") for one in earlier if f"{one}: " in sentence.text)
    return is_led or not all(says(rf"^(?:`|(?:{NEVER}|always|use|run) )", text) for text in said)


def _takes_back(later: str) -> bool:
    return says(rf"{_EXCEPTION}|{_SCOPE}|^(?:if|when|while)\b", later)


def _opening(leads: tuple[str, ...], item: str) -> str:
    """The words that a forbidding heading or lead-in puts in front of an item."""
    for lead in reversed(leads[-2:]):
        if found := _forbidding(lead):
            if says(rf"^(?:{NEVER}|no)\b", item):
                break
            return f"never {found['verb']} " if found["verb"] else "never "
        if not says(r"^these\b", lead) or says(r"\b(?:instead|safe\w*|allowed|fine|ok)\b", lead):
            break  # Only a remark on the list, as in "These destroy work:", may come between.
    return ""


@lru_cache(maxsize=256)
def _forbidding(lead: str) -> re.Match[str] | None:
    return whole(_FORBIDDING, bare(split_clauses(lead)[-1]).lstrip("❌ "))
