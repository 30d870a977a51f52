"""The checks on one mirror by itself: private text, its values, and text that a reviewer would not see."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from memory_backlog import files, redaction
from memory_backlog.check.findings import Finding, line_finder
from memory_backlog.check.hidden import WHY_IT_MATTERS, hidden_text, may_hide
from memory_backlog.config.project import Project
from memory_backlog.errors import FileError
from memory_backlog.files import without_bom
from memory_backlog.mirror.entry import Entry, Priority, Status, slug_of
from memory_backlog.mirror.folder import Broken, Mirror
from memory_backlog.mirror.header import Header
from memory_backlog.mirror.reading import mirror_header
from memory_backlog.redaction.cautions import find_cautions
from memory_backlog.redaction.names import People

_NEEDED = {Status.ISSUE_OPEN: "issue", Status.PROMOTED: "promoted_in", Status.WONTFIX: "wontfix_reason"}
_CLOSED_BY = r"Issue \S+ was closed as [a-z ]+ by \S+"


def errors_in(mirror: Mirror | Broken, project: Project) -> list[Finding]:
    """What makes this mirror fail `check`, apart from its proof."""
    if isinstance(mirror, Mirror):
        return _errors(mirror.entry, mirror_header(mirror.text), project.redaction)
    unreadable = Finding(mirror.path, mirror.error.line or 1, "error", mirror.error.cause)
    return [unreadable, *leaks_in_file(project.root, mirror.path, project.redaction)]


def findings_in(mirror: Mirror, people: People, rules: redaction.Rules) -> Iterator[Finding]:
    """Its errors and its warnings. `people` are those whose names a reviewer should be told of."""
    header = mirror_header(mirror.text)
    yield from _errors(mirror.entry, header, rules)
    for line, message in (*_doubtful_values(mirror.entry, header), *_hidden(header), *_cautions(header, people, rules)):
        yield Finding(mirror.path, line or 1, "warning", message)


def leaks_in_file(root: Path, path: str, rules: redaction.Rules) -> Iterator[Finding]:
    """A leak matters even in a file that no tick can read."""
    data = b""
    with suppress(FileError):
        data = files.read_bytes(root / path)
    return _leaks(path, "" if b"\0" in data[:8000] else data.decode(errors="replace"), rules)


def line_of(mirror: Mirror, key: str) -> int:
    return mirror_header(mirror.text).line(key) or 1


def _errors(entry: Entry, header: Header, rules: redaction.Rules) -> list[Finding]:
    path = entry.path
    return [*_leaks(path, header.text, rules), *_escaped_leaks(path, header, rules), *_missing(entry, header)]


def _leaks(path: str, text: str, rules: redaction.Rules) -> Iterator[Finding]:
    if in_name := redaction.find(slug_of(path), rules):
        yield Finding(path, 1, "error", f"the file's name holds private text ({in_name[0].kind}); rename it")
    if found := redaction.find(text, rules):
        line_at = line_finder(text)
        yield from (_leak(path, line_at(one.start), one) for one in found)


def _escaped_leaks(path: str, header: Header, rules: redaction.Rules) -> Iterator[Finding]:
    """YAML's escapes and wrapped lines can hide from the raw text what an issue would show."""
    for key, field in header.fields.items():
        written = header.text[field.start : field.end]
        found = redaction.find(header.get(key) or "", rules) if "\\" in written or "\n" in written else []
        if found and not redaction.find(written, rules):
            yield from (_leak(path, header.line(key) or 1, one) for one in found)


def _leak(path: str, line: int, found: redaction.Redaction) -> Finding:
    if found.is_credential:
        message = f"a credential ({found.kind}); revoke it and remove it, or list it in redaction.allow"
    else:
        message = f"private text ({found.kind}); replace it, as `memory-backlog redact` would"
    return Finding(path, line, "error", message)


def _missing(entry: Entry, header: Header) -> Iterator[Finding]:
    status = entry.values.status
    if status in _NEEDED and getattr(entry.values, _NEEDED[status]) is None:
        line = header.line(_NEEDED[status]) or header.line("status") or 1
        yield Finding(entry.path, line, "error", f"status is {status}, so {_NEEDED[status]} needs a value")


def _doubtful_values(entry: Entry, header: Header) -> Iterator[tuple[int | None, str]]:
    for verdict in (Status.PROMOTED, Status.WONTFIX):
        if not entry.values.has_verdict and header.get(key := _NEEDED[verdict]):
            advice = f"set it to {verdict}, if that is meant"
            yield header.line(key), f"{key} has a value, but status is {entry.values.status} ({advice})"
    if "status" not in header.fields:
        yield 1, "there is no status key, so it is pending"
    if header.get("created") and not entry.created:
        yield header.line("created"), "created is no date, so it is ignored (use YYYY-MM-DD)"
    if (header.get("priority") or "normal").upper() not in Priority.__members__:
        yield header.line("priority"), "priority is neither high nor low, so it is ignored"
    if entry.relapsed:
        advice = "hold it better and run `memory-backlog promote` again, or use `wontfix` or `refile`"
        yield header.line("relapsed"), f"this rule was broken again on {entry.relapsed} ({advice})"


def _hidden(header: Header) -> Iterator[tuple[int, str]]:
    """The frontmatter is no Markdown document, so each of its lines is read alone: it opens no code for the body."""
    if not may_hide(header.text):
        return
    *frontmatter, _ = without_bom(header.text[: header.body_start]).split("\n")
    for before, text in enumerate([*map(str.lstrip, frontmatter), header.text[header.body_start :]]):
        for line, what in hidden_text(text):
            yield before + line, f"{what}, {WHY_IT_MATTERS}"


def _cautions(header: Header, people: People, rules: redaction.Rules) -> Iterator[tuple[int, str]]:
    if not (cautions := find_cautions(_without_loop_values(header), people, rules.allow)):
        return
    # A caution quotes its word, so one on a line with a leak waits until that error is mended.
    line_at = line_finder(header.text)
    leaking = {line_at(found.start) for found in redaction.find(header.text, rules)}
    yield from ((line_at(one.start), one.message) for one in cautions if line_at(one.start) not in leaking)


def _without_loop_values(header: Header) -> str:
    """The text, with spaces for the values in which a tick writes numbers and the login of whoever closed an issue."""
    text = header.text
    is_loops_reason = re.fullmatch(_CLOSED_BY, header.get("wontfix_reason") or "")
    for key in ("issue", "promoted_in", *(["wontfix_reason"] if is_loops_reason else [])):
        if field := header.fields.get(key):
            text = text[: field.start] + " " * (field.end - field.start) + text[field.end :]
    return text
