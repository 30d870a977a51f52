"""Email addresses, and the many things with an `@` that are none."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from memory_backlog.redaction.model import EMAIL, Redaction, personal
from memory_backlog.redaction.scanning import line_before, regex, word_set

# Accented and Cyrillic letters belong to an address. CJK text merely touches one.
_LETTER = r"a-zA-Z\dÀ-ӿ"
_DOMAIN = rf"(?:@|%40)(?!v?\d+\.[\dx])((?:[{_LETTER}-]{{1,63}}+\.){{1,8}}([a-zA-Z]{{2,24}}+|рф))(?![a-zA-Z\d])"
_LOCAL_PART_REVERSED = rf"(?:[{_LETTER}_.+-]|'(?=[a-zA-Z])|\]tob\[)++"
_FILE_TYPES = word_set("""
    avif css gif html ico jpeg jpg js json jsx lock md mjs patch pdf png py service socket svg tgz timer toml ts tsx txt
    webp yaml yml
""")
_LOGIN_CONTEXT = r"(?:://[^\s/?]*|://\w*:(?!\d+/)\S*|\b(?:ssh|scp|sftp|mosh|ssh-copy-id)(?: +-\w+(?: +[^\s-]\S*)?)* +)$"


def find_emails(text: str, allow: tuple[str, ...]) -> Iterator[Redaction]:
    if "@" not in text and "%40" not in text:
        return
    for domain in regex(_DOMAIN).finditer(text):
        local_part = _local_part(line_before(text, domain.start(), 64))
        start = domain.start() - len(local_part)
        if not local_part or not _is_address(text, start, local_part, domain):
            continue
        address = f"{local_part}@{domain[1]}".lower()
        if not any(fnmatchcase(address, glob.lower()) for glob in allow):
            yield personal(start, domain.end(), EMAIL)


def _local_part(before: str) -> str:
    match = regex(_LOCAL_PART_REVERSED).match(before[::-1])
    return match[0][::-1].lstrip("_.+-") if match else ""


def _is_address(text: str, start: int, local_part: str, domain: re.Match[str]) -> bool:
    if local_part == "git" or domain[2].lower() in _FILE_TYPES:
        return False
    if regex(r":[\w~.-]*/|\(\)").match(text[domain.end() : domain.end() + 60]):
        return False  # deploy@host.io:path/, or a call
    return not regex(_LOGIN_CONTEXT).search(line_before(text, start, 60))
