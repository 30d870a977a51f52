"""Reads a value out of its quotes, Markdown and punctuation."""

from typing import NamedTuple

from memory_backlog.redaction.scanning import regex
from memory_backlog.redaction.values import Grade, grade

_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "„": "“", "«": "»", "「": "」", "『": "』", "\u2018": "\u2019"}
_OPENING = rf"(?:\*\*|[(`bfru@]|\\+)?([{''.join(_QUOTES)}])"
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}
_LONGEST_QUOTE = 4096
# Latin, Greek and Cyrillic letters can be part of a password. CJK text touches one without a space.
_BARE = (
    r"""(?:[!#-%(*+\--:=-[^_a-{}~À-ӿ]"""
    r"|\](?!\()|\)(?!\][(\[])"  # not where a Markdown link's text or its image ends
    r"|[&;,](?![A-Za-z_][\w -]{2,30}=)"  # not where the next parameter starts
    r"|<(?!/|br)|\\(?![nr\"'])|\|(?=\w)|(?<=\w)'(?=\w\w))++"
)


class Literal(NamedTuple):
    start: int
    end: int
    text: str
    quote: str
    """The opening quote, if there is one."""


def read_literal(text: str, start: int) -> Literal | None:
    """The value that starts at this index."""
    if not (opening := regex(_OPENING).match(text, start)):
        return _read_bare(text, start)
    index, quote = opening.start(1), opening[1]
    closing = text.find(_QUOTES[quote], index + 1, index + _LONGEST_QUOTE)
    inside = text[index + 1 : closing].rstrip("\\")
    if closing < 0 or "\n" in inside or inside != inside.strip():
        return _read_bare(text, index + 1)
    return Literal(index + 1, index + 1 + len(inside), inside, quote)


def _read_bare(text: str, start: int) -> Literal | None:
    match = regex(_BARE).match(text, start)
    if not match:
        return None
    if match[0].startswith(("[", "![")) and text.startswith("](", match.end()):  # the text of a link
        inside = match[0].partition("[")[2]
        is_token = len(inside) >= 16 and grade(inside) is Grade.RANDOM
        return Literal(match.end() - len(inside), match.end(), inside, "") if is_token else None
    first, last = 0, len(value := match[0])
    if value[0].isalnum() and value[-1].isalnum():
        return Literal(start, match.end(), value, "")
    if value[0] in "*_" and value.rstrip(".,;:!?)").endswith(value[0]) and not value.startswith("__"):
        last = len(value.rstrip(".,;:!?)").rstrip(value[0]))
        first = min(last, len(value) - len(value.lstrip(value[0])))
    elif not value.endswith("..."):
        last = len(_without_closers(value))
        if value[0] == "(" and ")" not in value[: last - 1]:
            first, last = 1, last - (value[last - 1] == ")")
    return Literal(start + first, start + last, value[first:last], "")


def _without_closers(value: str) -> str:
    """Drops what ends the sentence around the value, and brackets that were opened before it."""
    for _ in range(3):
        value = value.rstrip(".,;:").removesuffix("**")
        if value[-1:] not in _BRACKETS or _BRACKETS[value[-1]] in value:
            break
        value = value[:-1]
    return value.rstrip(".,;:")
