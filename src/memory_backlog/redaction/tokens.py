"""Applies the table of vendors' token shapes."""

from collections.abc import Iterator

from memory_backlog.redaction.model import Redaction, credential
from memory_backlog.redaction.randomness import is_hex, oddness
from memory_backlog.redaction.scanning import Span, matches_in, occurrences, regex
from memory_backlog.redaction.values import is_stand_in
from memory_backlog.redaction.vendors import PREFIXED, SHAPED

_PREFIXES = [(prefix, kind, shortest, extra) for kind, some, shortest, extra in PREFIXED for prefix in some.split()]
_LONG_WORD = r"[!-~]{16,}"
_TOKEN_START = (
    r"(?<![A-Za-z\d])|(?<=\\[nrt])|(?<=%[\dA-F]{2})"  # An escape such as `\n` or `%3D` belongs to no word.
    r"|(?=[a-z]{3}_[a-z\d]{0,12}[A-Z][A-Za-z\d]{20})"  # This is a token even if it is glued to one.
)


def find_vendor_tokens(text: str, long_words: list[Span]) -> Iterator[Redaction]:
    # Every token is a long word, and most long words are plain, so the table is tried on very little text.
    odd_words = " ".join(word[0] for word in matches_in(_LONG_WORD, text, long_words) if not _is_plain(word[0]))
    if not odd_words:
        return
    yield from _find_prefixed(text, odd_words)
    for kind, hint, pattern in SHAPED:
        if hint in odd_words:
            for match in regex(pattern).finditer(text):
                if not is_stand_in(match[1][:128]):
                    yield credential(*match.span(1), kind)


def _is_plain(word: str) -> bool:
    return word.islower() and not regex(r"\d|[a-z]{20}").search(word)


def _find_prefixed(text: str, odd_words: str) -> Iterator[Redaction]:
    hits = [
        (start, -len(prefix), kind, shortest, extra)
        for prefix, kind, shortest, extra in _PREFIXES
        if prefix in odd_words
        for start in occurrences(text, prefix)
    ]
    settled = 0
    for start, minus_length, kind, shortest, extra in sorted(hits):  # At one place, the longest prefix first.
        body_start = start - minus_length
        if start < settled or not regex(_TOKEN_START).match(text, start):
            continue
        match = regex(rf"[\w{extra}-]*[A-Za-z\d_=+/-]" if extra else r"[\w-]+").match(text, body_start)
        if not match or len(body := match[0]) < shortest:
            continue
        if text[start - 1 : start] == "_":
            body = body.rstrip("_")  # Markdown's emphasis
        if _is_generated(body[:128], is_distinctive=minus_length <= -4):
            settled = body_start + len(body)
            yield credential(start, settled, kind)
        elif len(body) > 64:
            settled = match.end()  # It may hold many more prefixes, each of which would read it again.


def _is_generated(body: str, *, is_distinctive: bool) -> bool:
    """Whether what follows the prefix is a token's body, and not the rest of a name such as `hf_hub_download`."""
    if is_stand_in(body) or (not body.strip("0123456789_-") and len(body) < 24):
        return False
    if len(body) >= 32 and is_hex(body.replace("-", "")):
        return True  # a UUID, or Slack's groups of digits
    if body.isalnum() and (is_hex(body) or (is_distinctive and (len(body) >= 30 or not body.isalpha()))):
        return True
    if body.isalnum() and body.isupper():
        return is_distinctive or oddness(body) >= 0.4
    return oddness(body) >= 0.4 and regex(r"[A-Za-z\d]{10}|[a-z][A-Z]").search(body) is not None
