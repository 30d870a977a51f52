"""From a mirror's text to its entry."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime

from memory_backlog.errors import FileError
from memory_backlog.markdown import lines_outside_code
from memory_backlog.mirror.entry import Entry, IssueId, Priority, Status, Values, slug_of
from memory_backlog.mirror.header import Header, line_at, read_header
from memory_backlog.mirror.standard_layout import read_standard_layout

_STATUSES = {spelling: status for status in Status for spelling in (status.value, status.replace("-", ""))}
_PRIORITIES = {"high": Priority.HIGH, "low": Priority.LOW}
_NO_ISSUE = frozenset({"none", "null", "tbd", "todo", "n/a", "-"})
_OFF = r"<!--\s*memory-backlog:\s*off\s*-->"
_ISSUE = (
    r"(?:#|gh-|(?P<short>[\w.-]+/[\w.-]+)#)?(?P<number>[0-9]{1,18})"
    r"|local-(?P<local>[0-9]{1,18})"
    r"|<?https?://[^/\s]+/(?P<repo>[\w.-]+/[\w.-]+)/(?:issues|pull)/(?P<linked>[0-9]{1,18})(?:[/?#]\S*|>)?"
)


Get = Callable[[str], str | None]
"""The value of a key."""


def read_entry(path: str, text: str) -> Entry:
    if usual := read_standard_layout(text):
        get: Get = usual[0].get
        body = usual[1]
    else:
        header = mirror_header(text)
        get, body = header.get, header.body
    slug, frontmatter, body = slug_of(path), text[: len(text) - len(body)], tidy(body)
    issue, issue_repo = _issue(get, text)
    return Entry(
        slug=slug,
        path=path,
        name=get("name") or slug,
        description=get("description") or "",
        body=body,
        values=_values(get, text, issue),
        created=_day(get("created")),
        kind=(get("kind") or "").lower() or None,
        issue_repo=issue_repo,
        is_parked=says_off(body),
        frontmatter=frontmatter,
        priority=_PRIORITIES.get((get("priority") or "").lower(), Priority.NORMAL),
        relapsed=get("relapsed"),
    )


def mirror_header(text: str) -> Header:
    header = read_header(text)
    if not header:
        raise FileError("no frontmatter (begin the file with ---, its keys, and --- again)", 1)
    for field in header.repeated:
        if field.key in Values._fields:
            raise FileError(f"{field.key} is repeated (keep one)", line_at(text, field.key_start))
    return header


def read_values(header: Header) -> Values:
    return _values(header.get, header.text, _issue(header.get, header.text)[0])


def tidy(body: str) -> str:
    """The body without what editors vary: line ends, and blank lines around it."""
    return body.replace("\r\n", "\n").lstrip("\n").rstrip()


def says_off(body: str) -> bool:
    if "<!--" not in body or not re.search(_OFF, body, re.IGNORECASE):
        return False
    return any(re.fullmatch(_OFF, line.strip(), re.IGNORECASE) for _, line in lines_outside_code(body))


def shown(value: str) -> str:
    """A wrong value for an error message, unless it could be a secret pasted in the wrong place."""
    return f' "{value}"' if len(value) <= 16 and value.isprintable() else ""


def _values(get: Get, text: str, issue: IssueId | None) -> Values:
    written = get("status") or Status.PENDING
    status = _STATUSES.get(written) or _STATUSES.get(re.sub("[-_ '\u2019]", "", written.lower()))
    if not status:
        cause = f"unknown status{shown(written)} (use pending, issue-open, promoted or wontfix)"
        raise FileError(cause, mirror_header(text).line("status"))
    return Values(status, issue, get("promoted_in"), get("wontfix_reason"))


def _issue(get: Get, text: str) -> tuple[IssueId | None, str | None]:
    written = get("issue")
    if written is None or written.lower() in _NO_ISSUE:
        return None, None
    if written.isascii() and written.isdigit() and len(written) <= 18:
        return int(written), None
    if not (match := re.fullmatch(_ISSUE, written, re.IGNORECASE)):
        raise FileError(
            f"unknown issue{shown(written)} (use a number, an issue's address or null)",
            mirror_header(text).line("issue"),
        )
    if match["local"]:
        return f"local-{int(match['local'])}", None
    return int(match["number"] or match["linked"]), match["short"] or match["repo"]


def _day(written: str | None) -> date | None:
    """An unreadable date counts as a missing one, and `check` warns of it."""
    try:
        moment = datetime.fromisoformat(written or "")
        return (moment.astimezone(UTC) if moment.tzinfo else moment).date()
    except (ValueError, OverflowError):
        return None
