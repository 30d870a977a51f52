"""Long random strings that nothing explains: the tokens of vendors that the table does not know."""

from collections.abc import Iterator

from memory_backlog.redaction.model import Redaction, credential
from memory_backlog.redaction.randomness import is_hex, oddness
from memory_backlog.redaction.scanning import Span, line_before, matches_in, regex, word_set
from memory_backlog.redaction.values import ID_PREFIXES, PUBLIC_WORDS, is_stand_in, words

_SHORTEST = 24
_RUN = rf"[\w+/.~-]{{{_SHORTEST},}}+={{0,2}}"
_PUBLIC_BLOCK = r"-----BEGIN [A-Z ]{0,20}(?:CERTIFICATE|PUBLIC KEY|SIGNATURE)[A-Z ]{0,20}-----(?:[^-]|-(?!-))*+"
_PUBLIC_WORDS = PUBLIC_WORDS | word_set("""
    address alphabet base blob board channel charset cid continuation cursor doc document file folder image mint next
    node page pub pubkey public publishable session sheet site socket spreadsheet subject
""")
_PUBLIC_SHAPE = (
    r"0x[\da-fA-F]+$|Qm\w{44}$|baf[a-z\d]{50,}$|(?:bc|age)1[a-z\d]+$"  # Ethereum, IPFS, Bitcoin, age recipients
    r"|[13][1-9A-HJ-NP-Za-km-z]{32,33}$"  # Bitcoin's older addresses
    r"|[0-7][\dA-HJKMNP-TV-Z]{25}$|(?:[\w.-]+\.)?[a-z\d]{24,25}(?:\.\d+)?$"  # ULID, CUID, Docker's ids
    r"|[a-z\d]{32}-[a-z]"  # the Nix store
    r"|AAAA[BCE]\w{3}|iVBORw0K|R0lGOD|/9j/|MI[IG]\w{2,4}ANBgkq"  # public keys and images in base64
    r"|[A-Z]{1,6}_[a-z]\w[DH]O|UC[\w-]{22}$"  # GitHub's ids, YouTube's
    r"|.*(?:abcdefgh|ABCDEFGH|01234567)|_+Z[A-Z]*\d"  # alphabets, mangled symbols
    r"|.*\.[a-z][a-z\d]{1,4}$|v?\d+\.\d+\.\d"  # file and host names, versions
)
_DIGEST = r"\b(?:sha\d|md5|digest)"
_TIGHT_CONTEXT = r"(?:://\S*|[\w)]@|\bh1:|%)$"


def find_random_strings(text: str, long_words: list[Span]) -> Iterator[Redaction]:
    if "-----BEGIN " in text:
        text = regex(_PUBLIC_BLOCK).sub(lambda block: " " * len(block[0]), text)
    for run in matches_in(_RUN, text, long_words):
        value = run[0].lstrip(".~")
        start = run.end() - len(value)
        if text[start - 1 : start] == "\\" and value[:1] in ("n", "r", "t"):
            start, value = start + 1, value[1:]
        value = value.rstrip(".~")
        if value.startswith("_") and value.endswith("_"):  # Markdown's emphasis
            start, value = start + len(value) - len(value.lstrip("_")), value.strip("_")
        end = start + len(value)
        if _is_random(value[:256]) and not _is_explained(text, start, end):
            escaped_rest = regex(r"(?:%[\dA-F]{2}[A-Za-z\d]*){1,20}").match(text, end)
            yield credential(start, escaped_rest.end() if escaped_rest else end)


def _is_random(value: str) -> bool:
    longest = max(regex(r"[\W_]").split(value), key=len)
    if len(value) < _SHORTEST or len(longest) < 8 or is_hex(longest[:-1]):
        return False  # Hex is left to `opaque`.
    if "/" in value and regex(r"^/?[a-z_-]{3,}/|/[a-z_-]{5,}/|\.").search(value):
        return False  # a path
    if len(longest) >= 20:
        if longest.islower() or longest.isupper():
            return len(longest) >= _SHORTEST and not longest.isalpha() and oddness(longest) >= 0.44
        return max(oddness(longest), oddness(value)) >= (0.55 if longest.isalpha() else 0.45)
    # Base64 can fall into short pieces. So do names full of abbreviations, but their case does not keep changing.
    return len(regex(r"[a-z][A-Z]").findall(value)) >= 3 and oddness(value) >= 0.55


def _is_explained(text: str, start: int, end: int) -> bool:
    """Whether the string, or what stands beside it, says that it is something public."""
    value = text[start : min(end, start + 256)]
    prefix = regex(r"[-_]").split(value.lstrip("_"), maxsplit=1)[0]
    if prefix in ID_PREFIXES | PUBLIC_WORDS or is_stand_in(value) or text.startswith(("@", "..."), end):
        return True
    if text.endswith("..", start, end + 2) or regex(_PUBLIC_SHAPE).match(value):
        return True
    if value.endswith("=") and regex(_DIGEST).search(text, max(0, start - 80), start):
        return True
    before = line_before(text, start, 120)
    if regex(_TIGHT_CONTEXT).search(before.rpartition(" ")[2]):
        return True
    return not _PUBLIC_WORDS.isdisjoint(words(before[-30:])[-2:])
