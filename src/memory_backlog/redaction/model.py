"""What redaction is told, and what it answers."""

from typing import NamedTuple

DEFAULT_ALLOW_EMAILS = (
    *("*@example.*", "*@*.example.*", "*@hydraflow.local"),
    *("noreply*@*", "*[-_.]noreply@*", "no[-_]reply*@*", "donotreply@*", "do[-_]not[-_]reply@*"),
    *("*[[]bot]@*", "bot@*", "*[-_.]bot@*", "*@dependabot.com", "*+copilot@*", "cursoragent@*"),
    *("action@github.com", "actions@github.com", "*github-actions@*", "notifications@github.com"),
)

PASSWORD = "password"
CREDENTIAL = "credential"
PASSWORD_HASH = "password hash"
PRIVATE_KEY = "private key"
EMAIL = "email"
HOME_FOLDER = "home folder"
SESSION_ID = "session id"
SESSION_URL = "session URL"
PRIVATE_TEXT = "private text"


class Rules(NamedTuple):
    """What a user can change about redaction."""

    allow_emails: tuple[str, ...] = DEFAULT_ALLOW_EMAILS
    """Case-insensitive globs for the addresses that stay."""
    allow: tuple[str, ...] = ()
    """A credential stays, and a word gets no warning, if an item equals it or, as a regex, is found in it."""
    patterns: tuple[str, ...] = ()
    """Valid regexes for whatever else must go, from the repository's settings."""
    personal_patterns: tuple[str, ...] = ()
    """The same from one person's own settings. They may be customers' names, so no message quotes them."""


class Redaction(NamedTuple):
    """One span to replace. It never holds the private text, so it is safe to print."""

    start: int
    end: int
    kind: str
    replacement: str
    is_credential: bool


def credential(start: int, end: int, kind: str = CREDENTIAL) -> Redaction:
    """A finding that grants access to something."""
    return Redaction(start, end, kind, f"[redacted {kind}]", True)


def personal(start: int, end: int, kind: str) -> Redaction:
    """A finding that is private, but grants nothing."""
    return Redaction(start, end, kind, f"[redacted {kind}]", False)
