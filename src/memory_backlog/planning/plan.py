"""Plans a whole tick: what to do for each entry, which entries to skip, and which issues to file first."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from memory_backlog import redaction
from memory_backlog.mirror.entry import Entry, IssueId, Priority
from memory_backlog.planning.claims import Claim, Observed, claims
from memory_backlog.planning.decisions import decide
from memory_backlog.planning.history import judge
from memory_backlog.planning.issue import IssueKind
from memory_backlog.planning.policy import Policy
from memory_backlog.planning.steps import CloseIssue, File, Note, Record, Refresh, Step, Wait, Write

ALL_SCANNED = 500
"""Searching for credentials is slow. In a backlog larger than this, only entries with a step to take are searched."""


@dataclass(frozen=True, slots=True)
class Backlog:
    """What a tick saw of the mirrors."""

    entries: Sequence[Entry]
    slugs: Collection[str]
    """Every slug that has a mirror, even a broken one or one that is only on the remote."""
    blocked: Mapping[str, str] = field(default_factory=dict)
    """Why git says that an entry must wait, by slug."""
    on_status_branch: Collection[str] = ()
    """The slugs of `blocked` whose verdict waits on `status_branch`. If a closed issue gave it, the tick still acts."""


@dataclass(slots=True)
class Plan:
    policy: Policy
    known: Collection[IssueId]
    """The issues that the tracker listed when the plan was made."""
    records: list[Record] = field(default_factory=list)
    edits: list[Refresh | Record | CloseIssue] = field(default_factory=list)
    queue: list[File] = field(default_factory=list)
    """Every entry that needs an issue, most urgent first. `admits` says how far a tick gets."""
    waits: list[Wait] = field(default_factory=list)
    skipped: list[Note] = field(default_factory=list)
    unsafe: list[Note] = field(default_factory=list)
    """Entries that were skipped because they hold a credential. Each is a problem."""
    notes: list[Note] = field(default_factory=list)
    open_issues: int = 0
    """How many of our issues are open once the edits are made."""

    def admits(self, filing: File, created: int) -> bool:
        """Whether the caps leave room for `filing` after `created` others."""
        limit = self.policy.max_open_issues
        is_full = filing.is_first and limit is not None and self.open_issues + created >= limit
        return created < self.policy.max_issues and not is_full

    @property
    def changes(self) -> list[Write]:
        """What a tick does, in order, if nothing fails."""
        filings: list[File] = []
        for filing in self.queue:
            if self.admits(filing, len(filings)):
                filings.append(filing)
        return [*self.records, *self.edits, *filings]

    def add(self, step: Step, is_renamed: bool) -> None:
        if isinstance(step, Record):
            # Until a rename is complete, the issue that the mirror names is what ties the old slug to it.
            (self.edits if is_renamed else self.records).append(step)
        elif isinstance(step, File):
            self.queue.append(step)
        elif isinstance(step, Wait):
            self.waits.append(step)
        elif isinstance(step, Note):
            self.notes.append(step)
        else:
            self.edits.append(step)


def make_plan(backlog: Backlog, seen: Observed, policy: Policy, now: datetime) -> Plan:
    plan = Plan(policy, seen.issues.keys())
    skips = {entry.slug: why for entry in backlog.entries if (why := reason_to_skip(entry, backlog, policy))}
    entries = sorted(backlog.entries, key=lambda entry: entry.slug in skips)  # so that skipped ones claim last
    claimed: set[IssueId] = set()
    for claim in claims(entries, backlog.slugs, seen, now.date()):
        entry = claim.entry
        claimed.update([issue.id for issue in claim.issues])
        if entry.slug in skips and not _has_its_issues_verdict(claim, backlog, policy):
            plan.skipped.append(Note(entry.path, f"skipped: {skips[entry.slug]}"))
            continue
        steps = decide(claim, policy, now)
        if (steps or len(entries) <= ALL_SCANNED) and (kind := credential_in(entry, policy.redaction)):
            plan.unsafe.append(Note(entry.path, f"skipped: it holds a credential ({kind}); revoke it, then remove it"))
            continue
        for step in steps:
            plan.add(step, is_renamed=any(issue.slug not in (None, entry.slug) for issue in claim.issues))

    for issue in seen.issues.values():
        if issue.id not in claimed and issue.is_open and issue.slug and issue.slug not in backlog.slugs:
            plan.notes.append(Note(issue.url, f"{issue.name} is open, but {issue.slug} has no mirror"))
    still_open = sum(issue.is_open for issue in seen.issues.values() if issue.marks or issue.id in claimed)
    plan.open_issues = still_open - sum(isinstance(edit, CloseIssue) for edit in plan.edits)
    plan.queue.sort(key=_urgency)
    return plan


def reason_to_skip(entry: Entry, backlog: Backlog, policy: Policy) -> str | None:
    if entry.is_parked:
        return "it is parked"
    if entry.slug in backlog.blocked:
        return backlog.blocked[entry.slug]
    if policy.is_local and isinstance(entry.values.issue, int):
        return "its issue is on GitHub, and this is the local tracker"
    return None


def credential_in(entry: Entry, rules: redaction.Rules) -> str | None:
    """The kind of the first credential in the entry's text."""
    return next((found.kind for found in redaction.find(entry.whole_text, rules) if found.is_credential), None)


def _has_its_issues_verdict(claim: Claim, backlog: Backlog, policy: Policy) -> bool:
    if claim.entry.is_parked or claim.entry.slug not in backlog.on_status_branch:
        return False
    outcomes = [judge(issue, issue.close, claim.issues, policy) for issue in claim.issues if issue.close]
    return any(outcome.gives(claim.entry.values) for outcome in outcomes)


def _urgency(filing: File) -> tuple[bool, bool, Priority, date, str]:
    """Escalations, then re-filings, then first filings by priority; within each, the oldest first."""
    entry = filing.entry
    priority = entry.priority if filing.is_first else Priority.NORMAL
    return filing.kind is not IssueKind.ESCALATION, filing.is_first, priority, entry.created or date.max, entry.slug
