"""Secrets in a standard encoding: private keys (PEM, PGP, SSH2, PuTTY), whole or cut short, and password hashes."""

from collections.abc import Iterator

from memory_backlog.redaction.model import PASSWORD_HASH, PRIVATE_KEY, Redaction, credential
from memory_backlog.redaction.randomness import oddness
from memory_backlog.redaction.scanning import Span, line_before, lower, matches_in, regex

_TITLE = r"[A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{3,5}"
# What `cat -n`, `grep -n` or a diff puts before a line.
_MARGIN = r"\n[ \t>]*+(?:(?:[\w./-]{1,80}[:-])?\d{1,6}(?:[:|→\t ]|-(?!-{4}E))|-(?!-{2,4} ?E))"
# Between two lines of a key: a line break, real or escaped, and whatever quotes it in Markdown or in code.
_GAP = rf"(?:{_MARGIN}|[\s\"'`>,#*]|\+(?=\s)|\\++[rn]?)*+"
_HEADER = r"(?:Proc-Type|DEK-Info|Version|Comment):[^\r\n\\]{0,200}+"
_CHUNK = r"[A-Za-z\d+/=]"
_ELISION = r"(?:\.\.\.|…)"
_KEY = (
    rf"-{{3,5}} ?BEGIN {_TITLE}(?:{_GAP}{_HEADER}){{0,4}}+(?:{_GAP}{_CHUNK}{{16,}}+)++"
    rf"(?:(?:{_GAP}(?:{_CHUNK}++|{_ELISION})){{0,8}}+{_GAP}-{{3,5}} ?END {_TITLE}"
    rf"|\r?\n{_CHUNK}++(?={_ELISION}|[\r\n]|\Z))?"  # Cut short, a key may end in a short line.
)
_PUTTY_KEY = rf"Private-Lines: \d++(?:\s++{_CHUNK}++(?![^\r\n]))++(?:\s++Private-MAC: \w++)?"
# Each sort of hash has a literal that all of them hold, and a pattern.
_HASHES = (
    # $scheme$salt$digest, and its relatives in Django, Werkzeug and PostgreSQL
    (
        "$",
        r"(?<![\w$])(?:\$(?:[a-z\dPHS][a-zA-Z\d,=-]{0,20}|NT|DCC2)|(?:pbkdf2|[bs]crypt|argon2|sha1|md5|SCRAM)[\w:-]{0,30})"
        r"\$(?:[\w./+=,$*@#-]|:(?!\d*:)){22,}(?<![.,*])",
    ),
    (
        "}",
        r"\{(?:S?SHA\d{0,3}|S?MD5|PBKDF2[\w-]{0,9}|PKCS5S2|CRYPT)\}[A-Za-z\d+/.]{13,}={0,2}(?<!\.)",
    ),  # LDAP, htpasswd
    ("*", r"\*(?<![\w*]\*)[\dA-F]{40}(?![\w*])"),  # MySQL
    ("::", r"(?<=:)(?:[\da-fA-F]{32}:[\da-fA-F]{32}(?=:::)|[\da-fA-F]{16}:[\da-fA-F]{32}:[\da-fA-F]{32,})"),  # Windows
    ("000", r"\b(?:pbkdf2\.)?sha\d{1,3}[.:]\d{1,4}000(?:[.:][A-Za-z\d+/=]{16,}+){2}"),  # digest:rounds:salt:hash
    ("AQAAAA", r"\bAQAAAA[A-I][A-Za-z\d+/]{70,}={0,2}"),  # ASP.NET
)
_BASE64 = r"[\w+/-]{22,}+={0,2}"
_DIGEST_SIZES = (16, 20, 32, 40, 64)
_NAMED_HASH = r"(?:(?:passw|pwd)[^.]*(?:hash|digest|sha-?\d|md5)|(?:hash|digest|sha-?\d|md5)[^.]*(?:passw|pwd))[^.]*$"
# `base64` wraps its output at 76 columns, and `openssl` at 64.
_WRAPPED = r"(?:(?<=[\w+/-]{60})\r?\n[ \t]*+[\w+/-]++={0,2}(?![^\r\n]))*+"


def find_password_hashes(text: str) -> Iterator[Redaction]:
    """A hash can be cracked, so it counts as a credential. Shell such as `$dir$name/…` lacks its random end."""
    for hint, pattern in _HASHES:
        if hint in text:
            hashes = (match for match in regex(pattern).finditer(text) if oddness(match[0][-40:]) >= 0.35)
            yield from (credential(*match.span(), PASSWORD_HASH) for match in hashes)


def find_encoded_hashes(text: str, long_words: list[Span]) -> Iterator[Redaction]:
    """Password hashes in base64, as a Kubernetes secret or an LDAP dump holds them. A bare digest must be named."""
    end = 0
    for run in matches_in(_BASE64, text, long_words):
        if run.start() >= end and not run[0].islower():
            wrapped = regex(_WRAPPED).match(text, run.end())
            end = wrapped.end() if wrapped else run.end()
            decoded, before = from_base64(text[run.start() : end]), lower(line_before(text, run.start(), 60))
            is_named = len(decoded) in _DIGEST_SIZES and text[end - 1] == "=" and regex(_NAMED_HASH).search(before)
            if is_named or any(find_password_hashes(decoded)):
                yield credential(run.start(), end, PASSWORD_HASH)


def from_base64(encoded: str) -> str:
    """In either alphabet, padded or not. Each byte becomes one character."""
    from binascii import a2b_base64  # rarely needed, and slow to load

    digits = regex(r"[\s=]").sub("", encoded).replace("-", "+").replace("_", "/")
    return a2b_base64(digits + "==").decode("latin-1") if len(digits) % 4 != 1 else ""


def find_private_keys(text: str) -> Iterator[Redaction]:
    """A header with no key after it is only talk about keys, and stays."""
    for hint, pattern in (("PRIVATE KEY", _KEY), ("Private-Lines", _PUTTY_KEY)):
        if hint in text:
            yield from (credential(*key.span(), PRIVATE_KEY) for key in regex(pattern).finditer(text))
