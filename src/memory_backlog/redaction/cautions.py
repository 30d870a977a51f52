"""Points out what may be private but cannot safely be removed: people's names, account numbers and profanity."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memory_backlog.redaction.custom import is_allowed
from memory_backlog.redaction.scanning import line_before, regex, word_set

# Chinese, Japanese and Korean put no space after a name, so names in them are searched for, not split off as words.
_UNSPACED = "\u2e80"
_WORD = r"[^\W_\u2e80-\U0010ffff]+"
_LONGEST_LOGIN = 3  # in words, as in `dana-m-smith`
# Names that are also words. They count only with a capital, and where a capital is not needed anyway.
_EVERYDAY = word_set("""
    april art august bash bell best bill black block blue bond brown cam can case chase cook cross day dean del den der
    drew early field ford frank gene good grace grant gray green guy hall hard hill hook hope house hunt jack job june
    key king lane law lee light link little lock long low main major man mark marks master max may merge min new page
    park pat patch post power price ray read real rich rob rose ruby rust sharp short small smart song stack stone
    strong sun swift unix van von wall ward way west white will win wood young
""")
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
_PROFANITY = (
    r"(?:mother)?fuck\w*|(?:bull|horse|dip)?shit(?:s|ty|e|show)?|ass?holes?|arseholes?|(?:dumb|jack)ass|bitch\w*|cunts?"
    r"|bastards?|(?:god)?damn(?:ed|it)?|dammit|crap(?:py)?|piss(?:ed|ing)?|wtf|stfu|ffs|bollocks|wankers?|dickheads?"
    r"|retard(?:ed|s)?|morons?|idiot(?:s|ic|a)?|schei(?:ss|ß)\w*|arschloch|merde|putain|mierda|joder|puta|merda|porra"
    r"|caralho|cazzo|kurwa|бля(?:ть|дь)?|сука|хуй\w*|пизд\w+"
)
_UNSPACED_PROFANITY = ("씨발", "병신", "존나", "他妈的", "他媽的", "傻逼", "卧槽", "クソ", "くそ")


class Caution(NamedTuple):
    """A span that a person should look at before the text is published."""

    start: int
    end: int
    kind: str
    message: str


def find_cautions(text: str, people: Iterable[str], allow: tuple[str, ...] = ()) -> list[Caution]:
    """The first mention of each word that deserves a look, in the order of the text.

    `people` holds the words of people's names, and their logins. `allow` is the `redaction.allow` setting.
    """
    words = list(re.finditer(_WORD, text))
    spans = [
        *((start, end, "name") for start, end in _names(text, words, set(people))),
        *((start, end, "account number") for start, end in _account_numbers(text)),
        *((start, end, "profanity") for start, end in _profanity(text, words)),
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


def _names(text: str, words: list[re.Match[str]], people: set[str]) -> Iterator[tuple[int, int]]:
    yield from _first_of_each(text, (name for name in people if len(name) > 1 and max(name) >= _UNSPACED))
    known = {tuple(map(_folded, re.findall(_WORD, name))) for name in people}
    folded = [_folded(word[0]) for word in words]
    index = 0
    while index < len(words):
        ends = range(min(index + _LONGEST_LOGIN, len(words)), index, -1)
        end = next((end for end in ends if tuple(folded[index:end]) in known), None)
        if end and (end > index + 1 or _is_used_as_name(text, words[index])):
            yield words[index].start(), words[end - 1].end()
        index = end or index + 1


def _is_used_as_name(text: str, word: re.Match[str]) -> bool:
    """Tells "ask Mark" and "Mark prefers" from "mark it" and "Mark the test"."""
    if word[0].isdigit() or len(word[0]) < 3:
        return False
    if word[0].lower() not in _EVERYDAY:
        return True
    is_mid_sentence = regex(r"[a-z,] $").search(line_before(text, word.start(), 2))
    is_subject = regex(r"'s| (?:\w+ed|said|told|is|was|has|wants|prefers|likes|hates|asks)\b").match(text, word.end())
    return word[0].istitle() and bool(is_mid_sentence or is_subject)


def _folded(word: str) -> str:
    """Without case and accents, so that `jose` is José."""
    if not word.isascii():
        word = "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))
    return word.casefold()


def _account_numbers(text: str) -> Iterator[tuple[int, int]]:
    if not regex(r"\d{4}[ -]?\d{4}").search(text):
        return
    for number in regex(_NUMBER).finditer(text):
        is_public = regex(_PUBLIC_NUMBER).search(line_before(text, number.start(), 16).lower())
        if not is_public and len(set(number[0])) > 3 and not regex(_NO_ACCOUNT).match(number[0]):
            yield number.span()


def _profanity(text: str, words: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    yield from _first_of_each(text, _UNSPACED_PROFANITY)
    is_profane = re.compile(_PROFANITY).fullmatch
    yield from (word.span() for word in words if is_profane(word[0].lower()))


def _first_of_each(text: str, literals: Iterable[str]) -> Iterator[tuple[int, int]]:
    return ((start, start + len(literal)) for literal in literals if (start := text.find(literal)) >= 0)
