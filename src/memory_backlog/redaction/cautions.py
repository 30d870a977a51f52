"""Points out what may be private but cannot safely be removed: people's names, account numbers and profanity."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memory_backlog.redaction.custom import is_allowed
from memory_backlog.redaction.names import People, only_words
from memory_backlog.redaction.scanning import line_before, lower, regex, word_set

# Digits that are part of no hash, decimal, UUID or version: ten or more, a card's four groups, or an IBAN.
_NUMBER = (
    r"(?<![A-Za-z\d])(?<!\d[.,-])(?<![a-f\d]{4}-)"
    r"(?:\d{10,}+|\d{4}(?:[ -]\d{4}){3}|[A-Z]{2}\d\d(?: ?[A-Z\d]{4}) ?\d{4}(?: ?\d{1,4}){1,6}+)"
    r"(?![A-Za-z\d]|[.,]\d)"
)
_NO_ACCOUNT = (
    r"1[5-9]\d{8}(?:\d{3}){0,3}$|20\d\d[01]\d[0-3]\d(?:\d\d){1,3}$"  # a time, in seconds since 1970 or as a date
    r"|\d+0{6}$|0?123456789|214748364[78]$|429496729[56]$|900719925474099[12]$|922337203685477580[78]$"  # a constant
)
_PUBLIC_NUMBER = r"(?:\b(?:runs?|jobs?)[/ #`]{1,3}|comment-|discussion_r|review-)$"  # of a CI run, or a comment
_PROFANITY = word_set("""
    arsehole arseholes asshole assholes bastard bastards bollocks crap crappy cunt cunts dammit damn
    damned damnit dickhead dickheads dipshit dumbass ffs goddamn goddamned goddamnit horseshit idiot idiotic idiots
    jackass moron morons piss pissed pissing retard retarded retards shit shite shits shitshow shitty stfu wanker
    wankers wtf arschloch caralho cazzo idiota joder kurwa merda merde mierda porra puta putain бля блядь блять сука
""")
_PROFANE_STEMS = ("fuck", "motherfuck", "bitch", "bullshit", "scheiss", "scheiß", "хуй", "пизд")
_UNSPACED_PROFANITY = ("씨발", "병신", "존나", "他妈的", "他媽的", "傻逼", "卧槽", "クソ", "くそ")


class Caution(NamedTuple):
    """A span that a person should look at before the text is published."""

    start: int
    end: int
    kind: str
    message: str


def find_cautions(text: str, people: People, allow: tuple[str, ...] = ()) -> list[Caution]:
    """The first mention of each word that deserves a look, in the order of the text.

    `allow` is the `redaction.allow` setting.
    """
    spaced = only_words(text)
    spans = [
        *((start, end, "name") for start, end in people.mentions(text, spaced)),
        *((start, end, "account number") for start, end in _account_numbers(text)),
        *((start, end, "profanity") for start, end in _profanity(text, spaced)),
    ]
    first: dict[str, Caution] = {}
    for start, end, kind in sorted(spans):
        first.setdefault(text[start:end].casefold(), Caution(start, end, kind, _message(text[start:end], kind)))
    allowed = {word for item in allow for word in (item.casefold(), *item.strip("^$").casefold().split())}
    return [
        caution
        for word, caution in first.items()
        if word not in allowed and not is_allowed(text[caution.start : caution.end], allow)
    ]


def _message(word: str, kind: str) -> str:
    if kind == "account number":  # The message may end up in a public log.
        return f"the number ending in {word[-4:]} may be an account's; remove it, or add it to redaction.allow"
    what = "a person's name or login" if kind == "name" else kind
    # An item also keeps every credential that it is found in. The anchors make it mean this word alone.
    return f"\"{word}\" is {what}; remove it, or add '^{word}$' to redaction.allow"


def _account_numbers(text: str) -> Iterator[tuple[int, int]]:
    if not regex(r"\d\d{3}[ -]?\d{4}").search(text):
        return
    for number in regex(_NUMBER).finditer(text):
        is_public = regex(_PUBLIC_NUMBER).search(line_before(text, number.start(), 16).lower())
        if not is_public and len(set(number[0])) > 3 and not regex(_NO_ACCOUNT).match(number[0]):
            yield number.span()


def _profanity(text: str, spaced: str) -> Iterator[tuple[int, int]]:
    yield from ((at, at + len(word)) for word in _UNSPACED_PROFANITY if (at := text.find(word)) >= 0)
    lowered = lower(spaced)
    if any(map(lowered.__contains__, _PROFANE_STEMS)) or not _PROFANITY.isdisjoint(lowered.split()):
        words = re.finditer("[^ ]+", lowered)
        yield from (word.span() for word in words if word[0] in _PROFANITY or word[0].startswith(_PROFANE_STEMS))
