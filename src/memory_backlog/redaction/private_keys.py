"""Private keys in PEM, PGP, SSH2 and PuTTY armour, whole or cut short."""

from collections.abc import Iterator

from memory_backlog.redaction.model import PRIVATE_KEY, Redaction, credential
from memory_backlog.redaction.scanning import regex

_TITLE = r"[A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{3,5}"
# Between two lines of a key: a line break, real or escaped, and whatever quotes it in Markdown or in code.
_GAP = r"(?:[\s\"'`>,#*]|\+(?=\s)|\\++[rn]?)*+"
_HEADER = r"(?:Proc-Type|DEK-Info|Version|Comment):[^\r\n\\]{0,200}+"
_CHUNK = r"[A-Za-z\d+/=]"
_ELISION = r"(?:\.\.\.|…)"
_KEY = (
    rf"-{{3,5}} ?BEGIN {_TITLE}(?:{_GAP}{_HEADER}){{0,4}}+(?:{_GAP}{_CHUNK}{{16,}}+)++"
    rf"(?:(?:{_GAP}(?:{_CHUNK}++|{_ELISION})){{0,8}}+{_GAP}-{{3,5}} ?END {_TITLE}"
    rf"|\r?\n{_CHUNK}++(?={_ELISION}|[\r\n]|\Z))?"  # Cut short, a key may end in a short line.
)
_PUTTY_KEY = rf"Private-Lines: \d++(?:\s++{_CHUNK}++(?![^\r\n]))++(?:\s++Private-MAC: \w++)?"


def find_private_keys(text: str) -> Iterator[Redaction]:
    """A header with no key after it is only talk about keys, and stays."""
    for hint, pattern in (("PRIVATE KEY", _KEY), ("Private-Lines", _PUTTY_KEY)):
        if hint in text:
            yield from (credential(*key.span(), PRIVATE_KEY) for key in regex(pattern).finditer(text))
