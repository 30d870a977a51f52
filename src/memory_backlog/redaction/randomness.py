"""Tells strings that a generator made from names that a person made.

Shannon entropy cannot: at these lengths a long identifier has as many different characters as a token. What differs
is which characters are neighbours.
"""

from functools import lru_cache
from operator import add

# The 300 pairs of letters that make up 97% of those in the words of Python libraries and their documentation.
_COMMON_PAIRS = """
    a:bcdfgiklmnprstuvwxy b:aeilorsuy c:acehiklorstuy d:adeilorstu e:abcdefghilmnopqrstuvwxy f:aefilorstuy
    g:aeghilnorsu h:aeilorstuy i:abcdefglmnoprstvxz j:aeou k:aeils l:adeilopstuvy m:abeilmopsu
    n:abcdefghiklnopstuvy o:abcdfgiklmnoprstuvwx p:aehiloprstuy q:u r:acdefgiklmnoprstuvy s:acefhiklmopstuy
    t:acdefhilmoprstuwy u:abcdefgilmnprst v:aeio w:aehinors x:ceipt y:eilmnopst z:e
"""
_FOLLOWERS = {row[0]: row[2:] for row in _COMMON_PAIRS.split()}
_SAMPLE = 128
_HEX_DIGITS = "0123456789abcdefABCDEF"


def oddness(value: str) -> float:
    """The share of neighbours that no word has: about 0.2 in an identifier, and 0.7 in a token.

    Pairs of digits and pairs with punctuation are as common in one as in the other, and do not count.
    """
    sample = value[:_SAMPLE]
    verdicts = list(map(_is_odd, map(add, sample, sample[1:])))
    odd = verdicts.count(True)
    # In a string that is mostly digits, such as a time stamp, the few pairs that count prove little.
    return odd / max(odd + verdicts.count(False), len(sample) * 0.4, 1)


def is_hex(value: str) -> bool:
    """Whether it holds only hexadecimal digits."""
    return not value.strip(_HEX_DIGITS)


def may_be_commit(value: str) -> bool:
    """Whether it has the shape of a git commit's hash, which some services give their keys too."""
    return len(value) == 40 and is_hex(value)


@lru_cache(maxsize=128 * 128)
def _is_odd(pair: str) -> bool | None:
    if not pair.isascii() or not pair.isalnum() or pair.isdigit():
        return None
    first, second = pair[0], pair[1]
    if not pair.isalpha() or (first.islower() and second.isupper()):
        return True
    return second.lower() not in _FOLLOWERS[first.lower()]
