"""Credentials in the parts of an HTTP request, and in connection URLs."""

from collections.abc import Iterator

from memory_backlog.redaction.encoded import from_base64
from memory_backlog.redaction.model import PASSWORD, Redaction, credential
from memory_backlog.redaction.scanning import regex
from memory_backlog.redaction.values import Grade, grade

# People paste passwords unescaped, so the last `@` before the host ends one.
_USER_INFO = r"://(?P<user>[^\s:/\"'`<>]{0,256}?)(?::(?!\d{1,5}[/?#])(?P<password>(?:(?!://)[^\s\"'`]){1,256}?))?@"
_HOST = r"(?![^\s/?\"'`]{0,40}@|\w{0,20}[/?][^\s\"'`]{0,30}[^\s/=]@)"
_SIGNED_NAMES = ("sig=", "signature=", "code=", "appid=", "ticket=", "sid=", "otp=")
_SIGNED_PARAMETER = r"(?i)(?:\bsig|signature|[?&;#](?:code|appid|ticket|sid|otp))=([\w%+/=.~-]++)"
_WEBHOOK = r"(?i:hooks?)(?:\.[\w.-]{1,60})?(?:/[\w@.-]{1,80}){0,6}?/([\w-]{20,}+)(?![\w/-]|\.\w)"
_COOKIE_HEADER = r"(?i)(?:cookie[\"'*]{0,2}[:=]|--cookie|\s-b)[ \"'`*]{1,4}([\w.-]{1,60}=[^\r\n\"'`]++)"
_COOKIE = r"(?<![\w.-])([\w.-]++)=([^\s;,]*[^\s;,.)])"
# A UUID here is an agent's session, which is private but unlocks nothing.
_SESSION_COOKIE = r"(?i)(?:sess(?:ion)?_?(?:id)?|[._]sid)=(?![\da-f]{8}-)([\w%+/=.:-]{15,}[\w=])"
_BASIC = r"\bBasic +([A-Za-z\d+/]{8,}+={0,2})"


def find_in_requests(text: str, lowered: str) -> Iterator[Redaction]:
    if "://" in text and "@" in text:
        yield from _find_user_info(text)
    if "=" in text and any(map(lowered.__contains__, _SIGNED_NAMES)):
        yield from _find_random(text, _SIGNED_PARAMETER)
    if "hook" in lowered and "://" in text:
        yield from _find_webhooks(text)
    if "cookie" in lowered or " -b " in text:
        yield from _find_cookies(text)
    if ("sess" in lowered and "=" in text) or "sid=" in lowered:
        yield from _find_random(text, _SESSION_COOKIE)
    if "Basic " in text:
        yield from _find_basic(text)


def _find_user_info(text: str) -> Iterator[Redaction]:
    for match in regex(_USER_INFO + _HOST).finditer(text):
        if (password := match["password"]) and _is_password(password, match["user"]):
            yield credential(*match.span("password"), PASSWORD)
        elif len(match["user"]) >= 16 and grade(match["user"]) is Grade.RANDOM:
            yield credential(*match.span("user"))


def _is_password(password: str, user: str) -> bool:
    # `rabbit:rabbit` is a well-known default, and `x-oauth-basic` stands beside a token.
    return password not in (user, "x-oauth-basic") and grade(password) >= Grade.NAME


def _find_random(text: str, pattern: str) -> Iterator[Redaction]:
    for match in regex(pattern).finditer(text):
        if grade(match[1]) is Grade.RANDOM:
            yield credential(*match.span(1))


def _find_webhooks(text: str) -> Iterator[Redaction]:
    """Whoever knows a webhook's address can post to it."""
    for url in regex(r"://[^\s)>]++").finditer(text):
        if (hook := regex(_WEBHOOK).search(text, *url.span())) and grade(hook[1]) is Grade.RANDOM:
            yield credential(*hook.span(1))


def _find_cookies(text: str) -> Iterator[Redaction]:
    for header in regex(_COOKIE_HEADER).finditer(text):
        for cookie in regex(_COOKIE).finditer(text, *header.span(1)):
            if cookie[1].lower() != "expires" and len(cookie[2]) >= 12 and grade(cookie[2]) >= Grade.MIXED:
                yield credential(*cookie.span(2))


def _find_basic(text: str) -> Iterator[Redaction]:
    """What follows "Basic" is a credential if it decodes to `user:password`."""
    for match in regex(_BASIC).finditer(text):
        decoded = from_base64(match[1])
        if decoded.isascii() and ":" in decoded:
            yield credential(*match.span(1))
