"""Keys that look like any hash or id, such as hexadecimal ones and UUIDs. Only the text before one can tell."""

from collections.abc import Iterator

from memory_backlog.redaction.labels import ABOUT, Sort, find_labels
from memory_backlog.redaction.model import Redaction, credential
from memory_backlog.redaction.randomness import is_hex, may_be_commit
from memory_backlog.redaction.scanning import MASK, Span, lower, matches_in, regex, word_set
from memory_backlog.redaction.values import ID_PREFIXES, PUBLIC_WORDS, PUBLISHABLE, WORD, Grade, grade, words
from memory_backlog.redaction.vendors import SERVICES

_SHORTEST = 12
_REACH = 100
# An escape, such as `\n` or `%22`, is no part of the value after it.
_RUN = rf"(?!(?<=\\)[nrt]|(?<=%)[2-7][\dA-F]|(?<=%[2-7])[\dA-F])[A-Za-z\d][\w+-]{{{_SHORTEST - 1},}}+"
# Things that have ids. Behind one of these words, as in `tenant = …` or `order_…`, a value is that thing's id.
_THINGS = (PUBLIC_WORDS | ID_PREFIXES) - {"prod", "team"} | word_set("""
    account after app application asset author base before blob board body branch bucket by channel cid cluster
    content correlation cursor customer dashboard data database deployment device doc document encrypted entity event
    example expected folder get group head host idempotency identifier image input instance invoice issue item
    message model modulus monitor name namespace network node object oid organization output owner page parent payment
    plugin policy product project pub pubkey public publishable record resource result resume role scope serial sid
    signingkey site source subject subscription target tenant ticket to traceparent transaction tree tunnel uid
    volume workspace zone
""")
# These say no more than which of a service's keys it is, as in `ACME_PROD …` or `acme.io api …`.
_NEUTRAL = word_set("api cdata cli com dev eof eot io live prod production r staging str test")
_GLUED_WORDS = r"^(?:(?![\da-fA-F]{8}-)(?:[A-Z]+|[A-Z]?[a-z]+(?:[A-Z][a-z]+)*|v\d)?[-_])*+"  # metrics-apikey-…
_FURTHER_PARTS = r"(?:/+[\w+-]++|[.:|~][\w+-]{4,}+){0,8}+={0,2}"
_URL = r"(?:://|\barn:|\w\.[a-z]{2,4}/)[^\s\"'`)]*$"

# These describe the end of the text before a value.
_KEY_IN_PATH = r"(?i)/(?:v\d|api|[a-z_-]*key|(?<!attachments/)[a-z_-]*token|integration)/$|[?&](?:api|access|k)=$"
_IN_CODE = r"(?:[\"'=>\t]|= +|:-? ?| --?[a-z-]+ |\n *- )$"
_IN_SENTENCE = r"(?:@|[a-z] (?!API)\w+:? [`(]?|\w\s*\n[ *-]*)$"
_HANDED_OVER = r"(?:(?:API|SK|ACCESS|PRIVATE|[Ll]ogin)[ =:\"']{1,4}|(?:Client|Api|SDK|\.(?:init|auth)\w*)\([\"'])$"
_ASSIGNED = r"[A-Za-z][\w.-]{3,60}(?:[\"']? *:?= *[\"']?|[\"']?: *[\"'])$|(?:^|\n) *[a-z][\w.-]{3,60}: $"
_TOKEN_PREFIX = r"(?:^|[-_])(?:api|live|prod|test|sk|sdk|pat)[-_]|^_?[a-z]{2,12}_"

# These, between a label and a value, show that the label speaks of something else.
_BREAK = r"@|, (?![\"'\\])|\.\s|\n.*[^\s\"'-]|\n\s*\n"
_PROSE = r"(?:^| )[a-z]+ [a-z]+ |^ [a-z]+: $|[.!?] \w"
_NEXT_SETTING = r"(?s)[:=] *[^\s{\[(].*[,;&\n](?!.*(?i:value|default)).*[:=]"


def find_opaque_keys(text: str, long_words: list[Span]) -> Iterator[Redaction]:
    """Starts from each random value and looks back, where `context` starts from each label and looks ahead."""
    for run in matches_in(_RUN, text, long_words):
        whole = run[0].rstrip("_")  # which may be Markdown's emphasis
        value = regex(_GLUED_WORDS).sub("", whole)
        if (
            len(value) < _SHORTEST
            or value.isalpha()
            or grade(value) is not Grade.RANDOM
            or whole.startswith(PUBLISHABLE)
        ):
            continue
        start, end = run.start(), run.start() + len(whole)
        before = text[max(0, start - _REACH) : start].rpartition(MASK)[2]
        if "%" in before:
            before = regex(r"%([2-7][\dA-F])").sub(lambda escape: chr(int(escape[1], 16)), before)
        if url := regex(_URL).search(before):
            if len(value) >= 20 and _is_key_in_url(url[0], text[end : end + 2]):
                yield credential(start, end)
        elif _is_key(before, whole.removesuffix(value), value):
            parts = regex(_FURTHER_PARTS).match(text, end)
            yield credential(start, parts.end() if parts else end)


def _is_key_in_url(url: str, following: str) -> bool:
    """Addresses are full of ids, so only a few places in one count: `/v1/…`, `/key/…`, or a service's whole path."""
    is_whole_path = url.count("/") == 3 and url.endswith("/") and not regex(r"[/.]\w").match(following)
    return bool(regex(_KEY_IN_PATH).search(url)) or (is_whole_path and _service_end(url) > 0)


def _is_key(before: str, prefix: str, value: str) -> bool:
    """`prefix` holds the words that are glued to the value's start."""
    like_commit = may_be_commit(value)
    if like_commit and not prefix and regex(_IN_SENTENCE).search(before):
        return False
    if _is_announced(before + prefix):
        return True
    if not prefix:
        return bool(regex(_HANDED_OVER).search(before)) or (not like_commit and _has_unknown_name(before, value))
    first, *others = words(prefix) or [""]
    if first in _THINGS or first in ID_PREFIXES or not PUBLIC_WORDS.isdisjoint(others + words(before)[-1:]):
        return False
    if before.endswith("/"):
        return _is_announced(before)  # Files and folders are named like this too.
    is_prefixed = regex(_TOKEN_PREFIX).search(prefix) or (len(value) == 32 and 2 < len(prefix) <= 5)
    return _is_announced(before) or (bool(is_prefixed) and len(value) >= 24 and not (like_commit and "-" in prefix))


def _has_unknown_name(before: str, value: str) -> bool:
    """A name that we do not know, as in `acme = "…"`, is most often that of a service."""
    if (
        len(value) < 16
        or "01234567" in value
        or "trace" in lower(before)
        or not (name := regex(_ASSIGNED).search(before))
    ):
        return False
    if "=" not in name[0] and len(value) in (24, 36, 64, 128) and is_hex(value.replace("-", "")):
        return False  # JSON and YAML are full of MongoDB's ids, UUIDs and checksums.
    return _THINGS.isdisjoint(words(name[0])) and ABOUT.isdisjoint(words(name[0])[-1:])


def _is_announced(before: str) -> bool:
    """Whether a label or a service's name comes before the value, with nothing but code between the two."""
    labels = [label.end for label in find_labels(before, lower(before)) if label.sort is not Sort.LOGIN]
    if not (end := max([*labels, _service_end(before)])):
        return False
    gap = before[end:]
    between = words(gap)
    if _NEUTRAL.issuperset(between) and not regex(_BREAK).search(gap):
        return True
    return (
        bool(between)
        and regex(_IN_CODE).search(gap) is not None
        and ("=" in gap[-3:] or not regex(_PROSE).search(gap.rpartition("\n")[2]))
        and not regex(_NEXT_SETTING).search(gap)
        and gap.count("\n") <= 2
        and between[0] not in ABOUT - {"header", "type"}
        and _THINGS.isdisjoint(between)
    )


def _service_end(text: str) -> int:
    """Where the last name of a service ends, or 0. `PagerDuty` and `new_relic` are two words each."""
    end, previous = 0, ""
    for match in regex(WORD).finditer(text):
        word = match[0].lower()
        if word.removesuffix("api").removesuffix("auth") in SERVICES or word in SERVICES or previous + word in SERVICES:
            end = match.end()
        previous = word
    return end
