"""From a mirror's text to its entry."""

import re
from datetime import UTC, date, datetime

from memory_backlog.errors import FileError
from memory_backlog.markdown import has_line_outside_code
from memory_backlog.mirror.entry import Entry, IssueId, Priority, Status, Values, slug_of
from memory_backlog.mirror.header import Header, line_at, read_header
from memory_backlog.mirror.standard_layout import read_standard_layout

_STATUSES = {spelling: status for status in Status for spelling in (status.value, status.replace("-", ""))}
_PRIORITIES = {"high": Priority.HIGH, "low": Priority.LOW}
_NO_ISSUE = frozenset({"none", "null", "tbd", "todo", "n/a", "-"})
OFF = r"<!--[^\S\n]*+memory-backlog:[^\S\n]*+off[^\S\n]*+-->"
"""The comment that parks an entry."""
_ISSUE = (
    r"(?:#|gh-|(?P<short>[\w.-]+/[\w.-]+)#)?(?P<number>[0-9]{1,18})"
    r"|local-(?P<local>[0-9]{1,18})"
    r"|<?https?://[^/\s]+/(?P<repo>[\w.-]+/[\w.-]+)/(?:issues|pull)/(?P<linked>[0-9]{1,18})(?:[/?#]\S*|>)?"
)


def read_entry(path: str, text: str) -> Entry:
    if not (standard := read_standard_layout(text)):
        return read_any_layout(path, text)
    name, description, values, created, body_start = standard
    slug, body = slug_of(path), tidy(text[body_start:])
    day, is_parked, frontmatter = _day(created), says_off(body), text[:body_start]
    return Entry(slug, path, name or slug, description or "", body, values, day, None, None, is_parked, frontmatter)


def read_any_layout(path: str, text: str) -> Entry:
    header = mirror_header(text)
    get, slug, body = header.get, slug_of(path), tidy(header.body)
    frontmatter = text[: len(text) - len(re.sub(r"\A(?:\r?\n)+", "", header.body))]
    issue, issue_repo = _issue(header)
    return Entry(
        slug=slug,
        path=path,
        name=get("name") or slug,
        description=get("description") or "",
        body=body,
        values=_values(header, issue),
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
    return _values(header, _issue(header)[0])


def tidy(body: str) -> str:
    """The body without what editors vary: line ends, and blank lines around it."""
    return (body.replace("\r\n", "\n") if "\r" in body else body).lstrip("\n").rstrip()


def says_off(body: str) -> bool:
    return "<" in body and "<!--" in body and has_line_outside_code(body, OFF)


def shown(value: str) -> str:
    """A wrong value for an error message, unless it could be a secret pasted in the wrong place."""
    return f' "{value}"' if len(value) <= 16 and value.isprintable() else ""


def _values(header: Header, issue: IssueId | None) -> Values:
    written = header.get("status") or Status.PENDING
    status = _STATUSES.get(written) or _STATUSES.get(re.sub("[-_ '\u2019]", "", written.lower()))
    if not status:
        cause = f"unknown status{shown(written)} (use pending, issue-open, promoted or wontfix)"
        raise FileError(cause, header.line("status"))
    return Values(status, issue, header.get("promoted_in"), header.get("wontfix_reason"))


def _issue(header: Header) -> tuple[IssueId | None, str | None]:
    written = header.get("issue")
    if written is None or written.lower() in _NO_ISSUE:
        return None, None
    if written.isascii() and written.isdigit() and len(written) <= 18:
        return int(written), None
    if not (match := re.fullmatch(_ISSUE, written, re.IGNORECASE)):
        cause = f"unknown issue{shown(written)} (use a number, an issue's address or null)"
        raise FileError(cause, header.line("issue"))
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
