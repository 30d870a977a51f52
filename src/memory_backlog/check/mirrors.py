"""The offline checks that a mirror must pass in review."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from memory_backlog import files, redaction
from memory_backlog.config.project import Project
from memory_backlog.errors import FileError
from memory_backlog.mirror.entry import Entry, Status, issue_name, slug_of
from memory_backlog.mirror.folder import Broken, Mirror
from memory_backlog.mirror.header import Header
from memory_backlog.mirror.reading import mirror_header
from memory_backlog.proof.evidence import Proof, ProofState

_NEEDED = {Status.ISSUE_OPEN: "issue", Status.PROMOTED: "promoted_in", Status.WONTFIX: "wontfix_reason"}
_INVISIBLE = (
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\u3164\ufeff\uffa0\U000e0000-\U000e007f\U000e0100-\U000e01ef]"
    # Emoji and several scripts need joiners and selectors, so these count only beside ASCII or in a run.
    "|(?<=[\x00-\x7f])[\u200c\u200d]|[\u200c\u200d](?=[\x00-\x7f])|[\ufe00-\ufe0f]{2}"
)
_FENCED = r"^ {0,3}(`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^ {0,3}\1|\Z)"
_CODE_SPAN = r"(?<![\\`])(`++)[^`\n]++\2(?!`)"
_HTML_COMMENT = r"<!--(?!\s*+(?i:memory-backlog:\s*+off)\s*+-->)"
_UNUSED_LINK = r"""^ {0,3}\[[^\]\n]++\]:[ \t]*+(?:#|<>)[ \t]++[("']"""
_CODE_OR_COMMENT = rf"(?m){_FENCED}|{_CODE_SPAN}|(?P<comment>{_HTML_COMMENT}|{_UNUSED_LINK})"


class Finding(NamedTuple):
    path: str
    line: int
    severity: Literal["error", "warning"]
    message: str


def check_mirror(mirror: Mirror | Broken, project: Project) -> Iterator[Finding]:
    path, rules = mirror.path, project.redaction
    if found := redaction.find(slug_of(path), rules):
        yield Finding(path, 1, "error", f"the file's name holds private text ({found[0].kind}); rename it")
    if isinstance(mirror, Broken):
        yield Finding(path, mirror.error.line or 1, "error", mirror.error.cause)
        with suppress(FileError):  # a leak matters even in a file that no tick can read
            yield from _private(path, files.read_bytes(project.root / path).decode(errors="replace"), rules)
        return
    header = mirror_header(mirror.text)
    yield from _private(path, header.text, rules)
    yield from _escaped(path, header, rules)
    yield from _values(mirror.entry, header)
    yield from _comments(path, header)
    yield from _invisible(path, header.text)


def check_proof(mirror: Mirror, proof: Proof) -> Iterator[Finding]:
    path, line = mirror.path, mirror_header(mirror.text).line("promoted_in") or 1
    if proof.state is ProofState.BROKEN and proof.paths:
        message = f"its proof does not hold: {proof.detail} (mend that, cite other proof, or refile it)"
        yield Finding(path, line, "error", message)
    yield from (Finding(path, line, "warning", warning) for warning in proof.warnings)


def check_shared_issues(mirrors: Iterable[Mirror | Broken]) -> Iterator[Finding]:
    naming = defaultdict(list)
    for mirror in mirrors:
        if isinstance(mirror, Mirror) and mirror.entry.values.issue is not None:
            naming[mirror.entry.values.issue].append(mirror)
    for issue, sharing in naming.items():
        for mirror in sharing if len(sharing) > 1 else ():
            other = sharing[mirror is sharing[0]].entry.slug
            message = f"{issue_name(issue)} is also the issue of {other} (keep it in one, and set the other to null)"
            yield Finding(mirror.path, mirror_header(mirror.text).line("issue") or 1, "error", message)


def _private(path: str, text: str, rules: redaction.Rules) -> Iterator[Finding]:
    findings = redaction.find(text, rules)
    for line, found in zip(_lines(text, [found.start for found in findings]), findings, strict=True):
        yield _leak(path, line, found)


def _escaped(path: str, header: Header, rules: redaction.Rules) -> Iterator[Finding]:
    """Escapes and wrapped lines can hide from the raw text what an issue would show."""
    for key, field in header.fields.items():
        written = header.text[field.start : field.end]
        if ("\\" in written or "\n" in written) and not redaction.find(written, rules):
            line = header.line(key) or 1
            yield from (_leak(path, line, found) for found in redaction.find(header.get(key) or "", rules))


def _leak(path: str, line: int, found: redaction.Redaction) -> Finding:
    if found.is_credential:
        message = f"a credential ({found.kind}); revoke it and remove it, or list it in redaction.allow"
    else:
        message = f"private text ({found.kind}); replace it, as `memory-backlog redact` would"
    return Finding(path, line, "error", message)


def _values(entry: Entry, header: Header) -> Iterator[Finding]:
    status = entry.values.status
    if status in _NEEDED and getattr(entry.values, _NEEDED[status]) is None:
        line = header.line(_NEEDED[status]) or header.line("status") or 1
        yield Finding(entry.path, line, "error", f"status is {status}, so {_NEEDED[status]} needs a value")
    for verdict in (Status.PROMOTED, Status.WONTFIX):
        if not entry.values.has_verdict and header.get(key := _NEEDED[verdict]):
            message = f"{key} has a value, but status is {status} (set it to {verdict}, if that is meant)"
            yield Finding(entry.path, header.line(key) or 1, "warning", message)
    if "status" not in header.fields:
        yield Finding(entry.path, 1, "warning", "there is no status key, so it is pending")
    if header.get("created") and not entry.created:
        line = header.line("created") or 1
        yield Finding(entry.path, line, "warning", "created is no date, so it is ignored (use YYYY-MM-DD)")


def _comments(path: str, header: Header) -> Iterator[Finding]:
    """This text becomes an agent's prompt, so a reviewer must be able to see all of it."""
    if "<!--" not in header.text and "]:" not in header.text:
        return
    parts = [(0, header.body_start), (header.body_start, len(header.text))]  # a fence in one hides nothing in the other
    matches = (match for part in parts for match in re.compile(_CODE_OR_COMMENT).finditer(header.text, *part))
    for line in _lines(header.text, [match.start() for match in matches if match["comment"]]):
        yield Finding(path, line, "warning", "a hidden comment, which an agent reads and a rendered page does not show")


def _invisible(path: str, text: str) -> Iterator[Finding]:
    """The last on each line."""
    marks = list(re.finditer(_INVISIBLE, text := text.removeprefix("\ufeff")))
    for line, mark in dict(zip(_lines(text, [mark.start() for mark in marks]), marks, strict=True)).items():
        yield Finding(path, line, "warning", f"an invisible character (U+{ord(mark[0][0]):04X})")


def _lines(text: str, positions: Sequence[int]) -> Iterator[int]:
    """The line of each position, in one pass."""
    line, last = 1, 0
    for position in positions:
        line, last = line + text.count("\n", last, position), position
        yield line
