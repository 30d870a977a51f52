"""The hidden comments that make an issue ours. Issues outlive releases, so these forms never change."""

import re
from collections.abc import Collection
from urllib.parse import quote, unquote

from memory_backlog.markdown import lines_outside_code, split_lines
from memory_backlog.planning.issue import IssueKind, Labels, Marker, Marks, Motive

_MARKER = re.compile(
    r" {0,3}<!-- memory-backlog slug=(\S+) attempt=([0-9]{1,9}) kind=(backlog|escalation)(?: [^>]*)? -->\s*"
)
_KINDS = {kind.value: kind for kind in IssueKind}
_SECTION_START = re.compile(r"<!-- memory-backlog:rule ([0-9a-f]{16}) -->")
_CLOSE_MARK = re.compile(r"<!-- memory-backlog:closed ([0-9]+) (verdict|duplicate) -->")
_HYDRAFLOW_MIRROR = re.compile(r"^- Mirror: \[`(?:[^`\n]*[/\\])?([^`/\\\n]+)\.md`\]", re.MULTILINE)
_HYDRAFLOW_ESCALATION = re.compile(r"HITL: memory backlog (.+) unresolved after [0-9]+")


def recognise(
    number: int, title: str, body: str, labels: Collection[str], authored: bool, ours: Labels
) -> Marks | None:
    """The marks of an issue, if it is ours. Anyone can paste a marker, but only the team can set a label."""
    is_backlog, is_stuck = ours.backlog.lower() in labels, ours.stuck.lower() in labels
    if not (is_backlog or is_stuck or authored):
        return None
    if found := _find_marker(body):
        marker = found[1]
    elif is_stuck and (match := _HYDRAFLOW_ESCALATION.fullmatch(title)):
        marker = Marker(match[1], 0, IssueKind.ESCALATION)
    elif is_backlog and (links := _HYDRAFLOW_MIRROR.findall(body)):
        marker = Marker(links[-1], 0, IssueKind.BACKLOG)  # the last, since the memory's own text comes first
    else:
        return None
    start, digest, end = _find_section(body)
    for closed, motive in _CLOSE_MARK.findall(body, 0, start) + _CLOSE_MARK.findall(body, end):
        if closed == str(number):
            return Marks(marker, digest, Motive(motive))
    return Marks(marker, digest)


def has_marker(body: str) -> bool:
    return _find_marker(body) is not None


def marker_line(marker: Marker) -> str:
    slug = quote(marker.slug, safe="")
    return f"<!-- memory-backlog slug={slug} attempt={marker.attempt} kind={marker.kind} -->"


def with_marker(body: str, marker: Marker) -> str:
    if not (found := _find_marker(body)):
        return f"{marker_line(marker)}\n{body}"
    lines = split_lines(body)
    lines[found[0]] = marker_line(marker)
    return "\n".join(lines)


def section(digest: str, text: str) -> str:
    """Both comments carry the digest of the text between them, which that text cannot contain."""
    return f"<!-- memory-backlog:rule {digest} -->\n\n{text}\n\n{_section_end(digest)}"


def with_section(body: str, new_section: str) -> str:
    start, digest, end = _find_section(body)
    return body[:start] + new_section + body[end:] if digest else body


def with_close_mark(body: str, number: int, motive: Motive) -> str:
    """Sent in the same request as the close, so neither happens alone. The number makes a copied body harmless."""
    return f"{body}\n\n<!-- memory-backlog:closed {number} {motive} -->"


def _section_end(digest: str) -> str:
    return f"<!-- /memory-backlog:rule {digest} -->"


def _find_section(body: str) -> tuple[int, str | None, int]:
    """Where it starts, its digest, and where it ends."""
    if start := _SECTION_START.search(body):
        end = _section_end(start[1])
        if (at := body.find(end, start.end())) >= 0:
            return start.start(), start[1], at + len(end)
    return 0, None, 0


def _find_marker(body: str) -> tuple[int, Marker] | None:
    """The first marker line outside code, and its index."""
    if match := _MARKER.fullmatch(body[: body.find("\n") + 1] or body):
        return 0, _marker(match)
    if "<!-- memory-backlog slug=" in body:
        for index, line in lines_outside_code(body):
            if match := _MARKER.fullmatch(line):
                return index, _marker(match)
    return None


def _marker(match: re.Match[str]) -> Marker:
    return Marker(unquote(match[1]), int(match[2]), _KINDS[match[3]])
