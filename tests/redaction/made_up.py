"""Secrets made at run time, so that no file in the repository holds anything shaped like one."""

import random
import string

BASE62 = string.ascii_letters + string.digits
BASE64 = BASE62 + "+/"
URL_SAFE = BASE62 + "-_"
UPPER = string.ascii_uppercase + string.digits
LOWER = string.ascii_lowercase + string.digits
HEX = "0123456789abcdef"


def noise(length: int, alphabet: str = BASE62, seed: int = 0) -> str:
    return "".join(random.Random(f"{length} {alphabet} {seed}").choices(alphabet, k=length))


def uuid(seed: int = 0) -> str:
    return "-".join(noise(length, HEX, seed + index) for index, length in enumerate((8, 4, 4, 4, 12)))


def armour(edge: str, title: str = "RSA PRIVATE KEY") -> str:
    return f"-----{edge} {title}-----"


GITHUB_TOKEN = "ghp" + "_" + noise(36)
