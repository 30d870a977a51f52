"""Finds what is private in a text, and replaces it."""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple

__all__ = ["DEFAULT_ALLOW_EMAILS", "Finding", "Rules", "find", "redact"]

DEFAULT_ALLOW_EMAILS = ("*@example.*", "*@*.example.*", "noreply@*", "*@hydraflow.local")


class Rules(NamedTuple):
    allow_emails: tuple[str, ...] = DEFAULT_ALLOW_EMAILS
    allow: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()


class Finding(NamedTuple):
    start: int
    end: int
    kind: str
    replacement: str
    is_credential: bool


_DEFAULT_RULES = Rules()
_SHAPES = (
    ("private key", True, r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=]*+(?:-----END [A-Z ]{0,40}-----)?)"),
    ("GitHub token", True, r"(gh[pousr]_\w{36,})"),
    ("Anthropic key", True, r"(sk-ant-[\w-]{40,})"),
    ("AWS key", True, r"(AKIA[A-Z0-9]{16})"),
    ("password", True, r"(?:://\w+:|Password:\*\* |Bearer )(\w{12,})"),
    ("session id", False, r"(?:originSessionId: |claude\.ai/code/session_)([\w-]{20,})"),
    ("home folder", False, r"(?<![\w/])((?:/mnt/c)?/(?:Users|home)/\w+|[cC]:\\Users\\[^\\\n]+|-Users-\w+)"),
    ("email", False, r"(?a)(?<![\w.+-])(?!git@)([\w.+-]++@[a-z][a-z0-9-]*+(?:\.[a-z]{2,})+)"),
)


def find(text: str, rules: Rules = _DEFAULT_RULES) -> list[Finding]:
    """What `redact` would replace: sorted, and never overlapping."""
    found = [
        Finding(*match.span(1), kind, "~" if kind == "home folder" else f"[redacted {kind}]", is_credential)
        for kind, is_credential, pattern in _SHAPES
        for match in re.finditer(pattern, text)
        if not (kind == "email" and any(fnmatchcase(match[1].lower(), glob.lower()) for glob in rules.allow_emails))
        and not (is_credential and match[1] in rules.allow)
    ]
    found += [
        Finding(*match.span(), "private text", "[redacted text]", False)
        for pattern in rules.patterns
        for match in re.finditer(pattern, text)
        if match[0]
    ]
    kept: list[Finding] = []
    for finding in sorted(found):
        if not kept or finding.start >= kept[-1].end:
            kept.append(finding)
    return kept


def redact(text: str, rules: Rules = _DEFAULT_RULES) -> str:
    """The text with every finding replaced."""
    pieces, position = [], 0
    for finding in find(text, rules):
        pieces += [text[position : finding.start], finding.replacement]
        position = finding.end
    return "".join(pieces) + text[position:]
