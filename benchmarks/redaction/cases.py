"""Builds the set from a seed: credentials in prose, and harmless sentences that resemble them."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from . import material
from .shapes import Secret, expand

# Each note comes with the way that a key's lines are broken in it.
_KEY_NOTES = (
    ("The deploy key:\n\n```\n{secret}\n```", "\n"),
    ("```yaml\ntls:\n  key: |\n    {secret}\n```", "\n    "),
    ('The JSON settings have `"private_key": "{secret}"`.', "\\n"),
    ("The user pasted this:\n\n> {secret}", "\n> "),
)


@dataclass(frozen=True)
class Case:
    """A note that holds one credential."""

    text: str
    secret: Secret
    category: str


@dataclass(frozen=True)
class Harmless:
    """A note that holds nothing private."""

    text: str
    category: str


def credential_cases(seed: int) -> list[Case]:
    rng = Random(seed)
    prose = _load("prose")
    return [*_tokens(rng, prose), *_passwords(rng, prose), *_addresses(rng, prose), *_private_keys(rng)]


def code_cases(seed: int) -> list[Case]:
    """Credentials in code and settings. Each note is filled four times."""
    rng = Random(seed)
    code = {
        group: [note.replace(r"\n", "\n").replace(r"\t", "\t") for note in notes]
        for group, notes in _load("code").items()
    }
    keys = [
        _case(_about(rng.choice(code["vendors"]), note), expand(rng, rng.choice(code["shapes"])), f"{group} key")
        for group in ("labelled", "named")
        for note in code[group] * 4
    ]
    passwords = [_case(note, material.name_like_password(rng), "chosen password") for note in code["chosen"] * 4]
    return [*keys, *passwords, *(_case("{secret}", expand(rng, note), "other") for note in code["whole"] * 4)]


def harmless_cases(seed: int) -> list[Harmless]:
    rng = Random(seed)
    return [
        Harmless(expand(rng, shape).value, category)
        for category, shapes in _load("harmless").items()
        for shape in shapes
    ]


def _tokens(rng: Random, prose: dict[str, list[str]]) -> Iterator[Case]:
    vendors = _load("vendors")
    invented = [material.invented_vendor(rng) for _ in range(80)]
    labelled = prose["labelled"]
    any_note = labelled + prose["unlabelled"]
    groups = (
        ("well-known vendor", [*vendors["well-known"].items()] * 3, any_note),
        ("obscure vendor", vendors["obscure"].items(), any_note),
        ("invented vendor", invented, any_note),
        # With neither prefix nor label, not even a reader could tell these from a hash.
        ("unprefixed key", [*vendors["unprefixed"].items()] * 2, labelled),
    )
    for category, shapes, notes in groups:
        for vendor, shape in shapes:
            yield _case(_about(vendor, rng.choice(notes)), expand(rng, shape), category)
    for note in rng.sample(any_note, 10):
        yield _case(_about("Gateway", note), material.web_token(rng), "web token")


def _passwords(rng: Random, prose: dict[str, list[str]]) -> Iterator[Case]:
    for note in prose["passwords"] * 2:
        yield _case(note, material.password(rng), "password")


def _addresses(rng: Random, prose: dict[str, list[str]]) -> Iterator[Case]:
    notes = prose["addresses"]
    for connection in prose["connections"] * 3:
        # Only symbols that a URL may hold unescaped, or the string would never have worked.
        secret = material.password(rng, symbols="!$*_")
        yield _case(rng.choice(notes).replace("{secret}", connection), secret, "connection string")
    for shape in prose["secret_urls"] * 2:
        yield _case(rng.choice(notes), expand(rng, shape), "secret URL")


def _private_keys(rng: Random) -> Iterator[Case]:
    for label, (note, line_break) in product(material.KEY_LABELS, _KEY_NOTES):
        yield _case(note, material.private_key(rng, label, line_break), "private key")


def _about(vendor: str, note: str) -> str:
    words = re.findall(r"\w+", vendor)
    note = note.replace("{VENDOR}", "_".join(words).upper()).replace("{slug}", "-".join(words).lower())
    return note.replace("{vendor}", vendor)


def _case(note: str, secret: Secret, category: str) -> Case:
    return Case(note.replace("{secret}", secret.value), secret, category)


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))
