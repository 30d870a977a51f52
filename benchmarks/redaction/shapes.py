"""Turns a shape such as `key-{hex:32}` into a value, so that no file holds anything like a credential."""

import re
import string
from dataclasses import dataclass
from random import Random
from uuid import UUID

_ALNUM = string.ascii_letters + string.digits
_ALPHABETS = {
    "alnum": _ALNUM,
    "base32": string.ascii_uppercase + "234567",
    "base64": _ALNUM + "+/",
    "BECH32": "".join(c for c in string.ascii_uppercase + string.digits if c not in "1BIO"),
    "digits": string.digits,
    "hex": string.digits + "abcdef",
    "HEX": string.digits + "ABCDEF",
    "letters": string.ascii_letters,
    "lower": string.ascii_lowercase + string.digits,
    "UPPER": string.ascii_uppercase + string.digits,
    "url64": _ALNUM + "-_",
}
_SLOT = re.compile(r"\{(?:uuid|(?P<alphabet>\w+):(?P<length>\d+))\}")


@dataclass(frozen=True)
class Secret:
    """A credential, and the parts of it that are not a public prefix or frame."""

    value: str
    random_parts: tuple[str, ...]


def draw(rng: Random, alphabet: str, length: int) -> str:
    return "".join(rng.choices(_ALPHABETS[alphabet], k=length))


def expand(rng: Random, shape: str) -> Secret:
    """Fill each `{alphabet:length}` and `{uuid}` slot, and leave all other braces alone."""
    parts: list[str] = []

    def fill(slot: re.Match[str]) -> str:
        if slot["alphabet"]:
            parts.append(draw(rng, slot["alphabet"], int(slot["length"])))
        else:
            parts.append(str(UUID(int=rng.getrandbits(128), version=4)))
        return parts[-1]

    value = _SLOT.sub(fill, shape)
    return Secret(value, tuple(parts))
