"""Reads a sentence, in any language of `lexicon.toml`, as clauses of concepts.

"Never commit secrets without asking" and "Nunca commitar segredos sem perguntar" both give the one clause
`not -commit -? without ask`. A minus sign marks what is negated, and `?` stands for a word that the lexicon lacks.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

_UNKNOWN = "?"

Concepts = list[str]

# Chinese and Japanese have no spaces, so their characters are read one by one. Katakana spells whole loan words.
_HAN, _HIRAGANA, _KATAKANA, _HANGUL = "\u4e00-\u9fff", "\u3041-\u309f", "\u30a1-\u30fa\u30fc", "\uac00-\ud7a3"
_TOKEN = re.compile(
    rf"""(?:non-)?[^\W\d_{_HAN}{_HIRAGANA}{_KATAKANA}{_HANGUL}]+(?:'t)?  # "non-" is no Italian negation
    | [{_HAN}{_HIRAGANA}] | [{_KATAKANA}]+ | [{_HANGUL}]+
    | (?<![a-z0-9-])-(?:-[a-z-]*|[a-z]+)  # an option
    | (?<=add\ )\.                        # the operand of `git add .`
    | [,;:()\u2013\u2014\u2192\u3001] | (?<=\s)-(?=\s)""",
    re.VERBOSE,
)
_PUNCTUATION = dict.fromkeys(",\u3001", "comma") | dict.fromkeys([*";:()\u2013\u2014\u2192-", "--"], "but")
# In Portuguese "no" means "in the", as in "usar emojis no commit".
_PORTUGUESE = re.compile(r"ção|\b(?:não|nao|sem|sempre|fazer|usuário|um|uma|ao)\b")

_GIT_STEPS = frozenset({"stage", "commit", "push", "pr"})
_SCOPE_ENDS = frozenset({"without", "before", "if", "only"})
_LONGEST_STEM = 20
_REACH = 2
"""A negation reaches past this many unknown words, and no further."""


class _Lexicon(NamedTuple):
    concepts: dict[tuple[str, ...], str]
    """By phrase."""
    longest: dict[str, int]
    """For each word, the length of the longest phrase that starts with it."""


def may_mention(text: str, *groups: frozenset[str]) -> bool:
    """A quick first look. If it says no, then no clause of the text holds a concept of each group."""
    words = set(_words(_folded(text)))
    return all(any(map(words.issuperset, _phrases_for(concepts))) for concepts in groups)


def read_concepts(sentence: str) -> Iterator[Concepts]:
    """Those of each clause."""
    text = _folded(sentence)
    if " no " in text and _PORTUGUESE.search(text):
        text = text.replace(" no ", " em ")
    clause: Concepts = []
    for concept, following in pairwise([*_concepts(text), "but", "but"]):
        if concept == "comma" and clause and _GIT_STEPS.issuperset((clause[-1], following)):
            continue  # A list, as in "never stage, commit or push".
        if concept not in ("but", "comma"):
            clause.append(concept)
        if concept in ("but", "comma", "banned") and clause:
            yield _with_negations(clause)
            clause = []


def _folded(text: str) -> str:
    return normalize("NFKC", text).lower().replace("\u2019", "'")


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(_stem, _TOKEN.findall(text)))


def _concepts(text: str) -> Iterator[str]:
    concepts, longest = _lexicon()
    words = _words(text)
    at = unknown_until = 0
    while at < len(words):
        word, size = words[at], longest.get(words[at], 1)
        while size > 1 and words[at : at + size] not in concepts:
            size -= 1
        concept = concepts.get(words[at : at + size]) or _unlisted(word)
        at += size
        if concept == "other":
            # Most words are two Han characters long, so a pair of them counts once.
            if at > unknown_until:
                yield _UNKNOWN
                unknown_until = at + 1 if "\u4e00" <= word <= "\u9fff" else at
        elif concept != "filler":
            yield concept


def _unlisted(word: str) -> str:
    if word in _PUNCTUATION:
        return _PUNCTUATION[word]
    return "filler" if "\u3041" <= word <= "\u309f" else "other"  # Hiragana spells particles and endings.


def _with_negations(clause: Concepts) -> Concepts:
    """A negation that ends its clause reaches backwards, as in "push is forbidden" and in Japanese and Korean."""
    if clause[-1] in ("not", "banned"):
        return list(_negated(["not", *reversed(clause[:-1])]))[::-1]
    return list(_negated(clause))


def _negated(clause: Iterable[str]) -> Iterator[str]:
    reach = 0
    for concept in clause:
        if concept == "omit" and reach:
            reach = 0
        elif concept in ("not", "omit"):
            reach = _REACH + 1
            if concept == "not":
                yield concept
        elif concept in _SCOPE_ENDS:
            reach = 0
            yield concept
        else:
            yield f"-{concept}" if reach else concept
            if reach and concept == _UNKNOWN:
                reach -= 1


@lru_cache(maxsize=65_536)
def _stem(word: str) -> str:
    """The longest beginning of the word that the lexicon lists with a star, or else the whole word."""
    return next((word[:size] for size in range(min(len(word), _LONGEST_STEM), 0, -1) if word[:size] in _stems()), word)


@cache
def _phrases_for(concepts: frozenset[str]) -> list[frozenset[str]]:
    """It reads only these, as the mirror hook seldom needs the whole lexicon."""
    return [frozenset(phrase) for concept, listed in _entries() if concept in concepts for phrase in _phrases(listed)]


def _phrases(listed: str) -> Iterator[tuple[str, ...]]:
    for phrase in listed.split(","):
        yield from (_words(" ".join(words)) for words in product(*(choices.split("|") for choices in phrase.split())))


@cache
def _stems() -> frozenset[str]:
    return frozenset(stem for _, phrases in _entries() for stem in re.findall(r"(\w+)\*", phrases))


@cache
def _lexicon() -> _Lexicon:
    concepts = {phrase: concept for concept, listed in _entries() for phrase in _phrases(listed)}
    return _Lexicon(concepts, {phrase[0]: len(phrase) for phrase in sorted(concepts, key=len)})


@cache
def _entries() -> list[tuple[str, str]]:
    languages = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
    return [entry for table in languages.values() for entry in table.items()]
