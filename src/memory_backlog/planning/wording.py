"""The words of our issues and comments."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from urllib.parse import quote

from memory_backlog.drafts.draft import Draft
from memory_backlog.markdown import code_span
from memory_backlog.mirror.entry import Entry, IssueId, Status, issue_name
from memory_backlog.planning import guidance, markers
from memory_backlog.planning.history import History, Outcome
from memory_backlog.planning.inert import as_text, as_title
from memory_backlog.planning.issue import ESCALATION_LABEL, PAUSE_LABEL, IssueKind, Labels, Marker, NewIssue
from memory_backlog.planning.steps import CloseIssue, File, Refresh
from memory_backlog.planning.wikilinks import LinkTargets
from memory_backlog.suggestion import Profiler

MAX_TITLE = 256
MAX_BODY = 65_536
ROOM_FOR_PEOPLE = 4_000
"""Left free in a new body, for what people and the loop add later."""
ATTEMPTS_SHOWN = 20

PAUSE_ISSUE = NewIssue(
    title="Memory backlog is paused",
    body="No tick writes anything while this issue is open. To go on, close it or run `memory-backlog resume`.",
    labels=(PAUSE_LABEL,),
)


@dataclass(frozen=True, slots=True)
class Context:
    """What the text of an issue needs to know about the repository."""

    labels: Labels
    files_url: str | None
    """The address under which the repository's files are shown. None on the local tracker."""
    assignees: tuple[str, ...]
    profiler: Profiler
    drafts: Callable[[Entry], Sequence[Draft]]
    """Only literal ones, so that an issue says the same whichever clone files it."""
    link_targets: LinkTargets = field(default_factory=LinkTargets)

    def url_of(self, entry: Entry) -> str:
        return f"{self.files_url or '../..'}/{quote(entry.path)}"

    def url_of_link(self, link: str) -> str | None:
        """Where a memory's `[[link]]` leads, if it names a mirror."""
        entry = self.link_targets.find(link)
        return self.url_of(entry) if entry else None


def digest(entry: Entry) -> str:
    """Tells whether an issue shows the mirror as it is now. It covers none of our wording, which is free to change.

    Open issues store their digest, so computing it in another way would refresh every one of them.
    """
    return sha256("\0".join(entry.shown).encode()).hexdigest()[:16]


def label_looks(labels: Labels) -> dict[str, tuple[str, str]]:
    """The colour and description of each label."""
    return {
        labels.find: ("1d76db", "Found work, ready to be picked up"),
        labels.backlog: ("5319e7", "A rule that a coding agent had to be told, to be held or declined"),
        labels.stuck: ("d93f0b", "A remembered rule that was closed again and again with no verdict"),
        ESCALATION_LABEL: ("b60205", "Needs a person's decision"),
        PAUSE_LABEL: ("fbca04", "memory-backlog writes nothing while an issue with this label is open"),
    }


def new_issue(filing: File, mentions: Mapping[IssueId, Sequence[str]], context: Context) -> NewIssue:
    entry, history, labels = filing.entry, filing.history, context.labels
    if filing.kind is IssueKind.ESCALATION:
        ending = f" unresolved after {history.strikes}"
        title = _cut(as_title(f"HITL: memory backlog {entry.slug}"), MAX_TITLE - len(ending)) + ending
        lead = "Issues for this rule keep being closed with no verdict. **A person needs to decide.**"
        issue = NewIssue(title, "", (labels.backlog, labels.stuck, ESCALATION_LABEL), context.assignees)
    else:
        lead = "A coding agent had to be told this rule. Make it hold without anyone repeating it, or decline it."
        issue = NewIssue(_cut(as_title(f"Memory backlog: {entry.title}"), MAX_TITLE), "", (labels.find, labels.backlog))

    above = f"{markers.marker_line(Marker(entry.slug, history.next_attempt, filing.kind))}\n{lead}\n\n"
    finish = guidance.how_to_finish(entry.slug, is_local=context.files_url is None)
    below = f"{_attempts(entry, history, mentions)}\n\n{finish}"
    room = MAX_BODY - ROOM_FOR_PEOPLE - _size(above + below)
    return replace(issue, body=above + _section(entry, context, room) + below)


def refreshed_body(refresh: Refresh, body: str, context: Context) -> str:
    entry, issue = refresh.entry, refresh.issue
    if issue.marks and issue.slug != entry.slug:
        body = markers.with_marker(body, issue.marks.marker._replace(slug=entry.slug))
        body = guidance.with_slug_renamed(body, issue.marks.marker.slug, entry.slug)
    if not issue.is_open:
        return body
    room = MAX_BODY - ROOM_FOR_PEOPLE - _size(markers.with_section(body, ""))
    return markers.with_section(body, _section(entry, context, room))


def closed_body(close: CloseIssue, body: str) -> str:
    marked = markers.with_close_mark(body, close.issue.number, close.motive)
    return marked if len(marked) <= MAX_BODY else markers.with_section(marked, "")


def closing_comment(close: CloseIssue) -> str:
    values = close.values
    if values.status is Status.PROMOTED:
        why = "the mirror says that this rule is enforced", values.promoted_in
    elif values.status is Status.WONTFIX:
        why = "the mirror says that this rule will not be enforced", values.wontfix_reason
    else:
        return f"Closed by memory-backlog as a duplicate of {issue_name(values.issue or 0)}, where the work goes on."
    return f"Closed by memory-backlog: {why[0]}" + (f": {code_span(_cut(why[1], 2000))}" if why[1] else ".")


def _section(entry: Entry, context: Context, room: int) -> str:
    """The rule, cut to `room`, with a link to its mirror and the ways to hold it."""
    link = f"[{code_span(entry.path)}]({context.url_of(entry)})"
    heading = f"## {' '.join(entry.name.split())}"
    rule = "\n\n".join(part for part in (heading, " ".join(entry.description.split()), entry.body) if part)
    ways = guidance.how_to_hold(entry, context.profiler, context.drafts(entry))
    kept = min(len(rule), MAX_BODY)
    while True:
        pointer = "Mirror" if kept == len(rule) else "The rule was cut to fit. The whole of it is in the mirror"
        text = as_text(rule[:kept], context.url_of_link)
        section = markers.section(digest(entry), f"{text}\n\n{pointer}: {link}\n\n{ways}")
        if _size(section) <= room or not kept:
            return section
        kept = max(0, kept * room * 95 // (_size(section) * 100))


def _attempts(entry: Entry, history: History, mentions: Mapping[IssueId, Sequence[str]]) -> str:
    if not history.outcomes:
        return ""
    shown = history.outcomes[-ATTEMPTS_SHOWN:]
    text = "\n\n### Earlier attempts\n\n" + "\n".join(_attempt(o, mentions.get(o.issue.id, ())) for o in shown)
    if evidence := [pull for outcome in shown for pull in mentions.get(outcome.issue.id, ())]:
        accept = code_span(guidance.command("promote", entry.slug, shlex.quote(evidence[-1])))
        text += f"\n\nA mention is weak evidence, so it was not applied. If it does enforce the rule: {accept}"
    return text


def _attempt(outcome: Outcome, mentions: Sequence[str]) -> str:
    close = outcome.close
    line = f"- {outcome.issue.name}: closed as {close.reason.replace('_', ' ')} on {close.at:%Y-%m-%d}"
    if close.by:
        line += f" by {code_span(close.by)}"
    if outcome.verdict:
        line += "; its verdict was taken back"
    if mentions:
        line += f"; mentioned by merged {', '.join(mentions)}"
    return line


def _size(text: str) -> int:
    """The length in UTF-16 units, which is never less than GitHub's own count."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, limit: int) -> str:
    if _size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip() + "\u2026"
