"""Look-alikes: two rules whose words nearly agree, whether they say the same or the opposite.

Comparing every pair of 10,000 rules would take minutes. Rules that nearly agree share most of their words, the rare
ones too, so each rule is compared only with a few others that have one of its rarest words.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from memory_backlog.mirror.entry import Entry, Status

MIN_SCORE = 80
"""Out of 100: how much of two rules' letters must agree, once their words are sorted."""

_RARE_WORDS = 4
_RIVALS_PER_WORD = 10
_RULE_LENGTH = 300
# Chinese, Japanese and Thai have no spaces, and Korean words change their endings, so there a word is any two letters.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af"
_WORD = rf"[^\W_{_UNSPACED}]+|(?=([{_UNSPACED}]{{2}}))"
# Opposites differ only in these. "Don't" is read as two words.
_FOR_OR_AGAINST = {"always", "never", "no", "not", "do", "don", "t"}


def look_alikes(entries: Iterable[Entry]) -> dict[str, str]:
    """For each undeclined rule that has a look-alike, the slug of the nearest one."""
    words = {entry.slug: _words(entry) for entry in entries if entry.values.status is not Status.WONTFIX}
    nearest: dict[str, tuple[float, str]] = {}
    for one, other in _candidates(words):
        if score := _similarity(words[one], words[other]):
            nearest[one] = max(nearest.get(one, (0, "")), (score, other))
            nearest[other] = max(nearest.get(other, (0, "")), (score, one))
    return {slug: other for slug, (_, other) in nearest.items()}


def _words(entry: Entry) -> frozenset[str]:
    rule = unicodedata.normalize("NFKC", (entry.description or entry.body or entry.name)[:_RULE_LENGTH]).casefold()
    pattern = "[a-z0-9]+" if rule.isascii() else _WORD  # the general one takes milliseconds to compile
    return frozenset(match[0] or match[1] for match in re.finditer(pattern, rule)) - _FOR_OR_AGAINST


def _candidates(words: dict[str, frozenset[str]]) -> Iterator[tuple[str, str]]:
    """Pairs that share a rare word, and at least a third of their words."""
    counts = Counter(word for some in words.values() for word in some)
    having = defaultdict[str, list[str]](list)
    for slug, own in words.items():
        rarest = sorted((counts[word], word) for word in own if counts[word] > 1)[:_RARE_WORDS]
        rivals = {rival for _, word in rarest for rival in having[word][-_RIVALS_PER_WORD:]}
        yield from ((slug, rival) for rival in rivals if 3 * len(own & words[rival]) >= len(own | words[rival]))
        for _, word in rarest:
            having[word].append(slug)


def _similarity(one: frozenset[str], other: frozenset[str]) -> float:
    """Zero below `MIN_SCORE`. The shared words go first, so that the few that differ are compared with each other."""
    if one == other:
        return 100
    from rapidfuzz.fuzz import ratio  # most folders have no candidate, and are spared the import

    shared = sorted(one & other)
    return ratio(" ".join(shared + sorted(one - other)), " ".join(shared + sorted(other - one)), score_cutoff=MIN_SCORE)
