"""Makes the secrets that a fixed shape cannot describe."""

import json
from base64 import urlsafe_b64encode
from random import Random

from .shapes import Secret, draw, expand

_WORDS = ("autumn", "banjo", "copper", "dragon", "falcon", "mango", "otter", "pepper", "sommer", "tiger", "velvet")
_SYLLABLES = ("bri", "dex", "fen", "ka", "lum", "mor", "nu", "plo", "quo", "ra", "tiv", "vel", "wix", "zan")
_INVENTED_PREFIXES = ("{}_", "{}_live_", "{}_sk_", "{}-", "{}-api-", "{}_pat_", "{}.v1.", "{}")
_INVENTED_BODIES = (
    "{alnum:24}",
    "{alnum:32}",
    "{alnum:48}",
    "{base32:32}",
    "{hex:32}",
    "{hex:48}",
    "{lower:36}",
    "{url64:43}",
    "{alnum:12}.{alnum:32}",
    "{uuid}",
)
_LEET = str.maketrans("aeo", "430")

KEY_LABELS = ("RSA PRIVATE KEY", "EC PRIVATE KEY", "OPENSSH PRIVATE KEY", "PRIVATE KEY", "PGP PRIVATE KEY BLOCK")


def invented_vendor(rng: Random) -> tuple[str, str]:
    """The name and token shape of a service that no table of rules can know."""
    name = "".join(rng.sample(_SYLLABLES, 3))
    prefix = rng.choice(_INVENTED_PREFIXES).format(name[: rng.randint(2, 5)])
    return name.title(), prefix + rng.choice(_INVENTED_BODIES)


def password(rng: Random, symbols: str = "!@#$%&*") -> Secret:
    """A password as a person, or now and then a password manager, would choose it."""
    first, second, third = rng.sample(_WORDS, 3)
    symbol = rng.choice(symbols)
    value = rng.choice(
        (
            f"{first.title()}{rng.randint(2015, 2026)}{symbol}",
            f"{first.title()}{symbol}{rng.randint(100, 999)}",
            f"{first}{rng.randint(100, 9999)}",
            f"{first.title()}{second.title()}{rng.randint(1, 99)}",
            f"{first.title().translate(_LEET)}{symbol}{second.translate(_LEET)}",
            f"{first}-{second}-{third}",
            f"{draw(rng, 'alnum', 6)}{symbol}{draw(rng, 'alnum', 7)}",
            draw(rng, "alnum", 16),
        )
    )
    return Secret(value, (value,))


def name_like_password(rng: Random) -> Secret:
    """Half of the time, a password that could be a variable, an attribute or a path."""
    first, second, third = rng.sample(_WORDS, 3)
    value = rng.choice(
        (
            f"{first}_{second}",
            f"{first.title()}.{second.title()}{rng.randint(1, 9)}",
            f"{first}{second.title()}{third.title()}",
            f"{first.upper()}_{second.upper()}_{rng.randint(1, 99)}",
            f"{first}#{second}#{third}",
        )
    )
    return rng.choice((Secret(value, (value,)), password(rng)))


def web_token(rng: Random) -> Secret:
    """A JWT. Its header and claims are readable by design, so the signature is the secret."""
    header = {"alg": "HS256", "typ": "JWT"}
    claims = {"sub": draw(rng, "digits", 8), "role": "service", "exp": rng.randint(1_800_000_000, 1_900_000_000)}
    encoded = (urlsafe_b64encode(json.dumps(part, separators=(",", ":")).encode()) for part in (header, claims))
    return expand(rng, b".".join(encoded).decode().replace("=", "") + ".{url64:43}")


def private_key(rng: Random, label: str, line_break: str) -> Secret:
    body = ["{base64:64}"] * rng.randint(3, 24) + ["{base64:22}=="]
    rule = "-" * 5
    return expand(rng, line_break.join([f"{rule}BEGIN {label}{rule}", *body, f"{rule}END {label}{rule}"]))
