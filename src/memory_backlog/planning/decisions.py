"""The decision table: what one entry needs, given its issues."""

from collections.abc import Iterator
from datetime import datetime

from memory_backlog.mirror.entry import Entry, IssueId, Status, Values, issue_name, issue_number
from memory_backlog.planning.claims import Claim
from memory_backlog.planning.history import Counts, History, judge
from memory_backlog.planning.issue import Fate, Issue, IssueKind
from memory_backlog.planning.policy import Policy
from memory_backlog.planning.steps import FIRST_FILING, CloseIssue, File, Note, Record, Refresh, Step, Wait
from memory_backlog.planning.wording import digest


def decide(claim: Claim, policy: Policy, now: datetime) -> list[Step]:
    return [] if is_at_rest(claim) else by_the_table(claim, policy, now)


def by_the_table(claim: Claim, policy: Policy, now: datetime) -> list[Step]:
    entry, history = claim.entry, History.of(claim.issues, policy)
    if entry.values.has_verdict:
        steps = _settled(entry, history, policy)
    else:
        steps = [*_dangling(claim), *_live(entry, claim.fate, history, policy, now)]
    return [*_refreshes(entry, history, steps), *steps]


def is_at_rest(claim: Claim) -> bool:
    """A quick test that nearly every entry passes on nearly every day. The table finds nothing to do for these."""
    entry = claim.entry
    if entry.values.has_verdict:
        return all(not issue.is_open and issue.slug == entry.slug for issue in claim.issues)
    if len(claim.issues) != 1 or entry.values.status is not Status.ISSUE_OPEN:
        return False
    [issue] = claim.issues
    if not issue.is_open or issue.id != entry.values.issue or not issue.marks:
        return False
    return issue.marks.marker.slug == entry.slug and issue.marks.digest == digest(entry)


def _live(entry: Entry, fate: Fate | None, history: History, policy: Policy, now: datetime) -> list[Step]:
    """For `pending` and `issue-open` entries, the first row that fits."""
    is_pending = entry.values.status is Status.PENDING
    wants_refiling = is_pending and history.has_standing_close(entry.values.issue)
    open_issues, verdict, latest = history.open_issues, history.standing_verdict, history.latest

    if fate is Fate.TRANSFERRED and not is_pending:
        where = "its issue is in another repository, or out of the token's sight"
        return [Note(entry.path, f"{where}, so it waits (promote, wontfix or refile it)")]
    if not open_issues and fate in (Fate.DELETED, Fate.TRANSFERRED) and _names_the_newest(entry, history):
        return [File(entry, history, IssueKind.BACKLOG, is_first=False, reason=f"its issue was {fate}")]
    if not open_issues and wants_refiling:
        return [File(entry, history, IssueKind.BACKLOG, is_first=False, reason="a person asked for a new issue")]
    if verdict and wants_refiling:
        # Recording the open issue would erase the only sign that this verdict was taken back.
        return [
            Note(entry.path, f"its verdict was taken back, and it is filed again once {open_issues[0].name} closes")
        ]
    if verdict and policy.auto_verdicts:
        return [_apply(entry, verdict), *_close_ours(entry, open_issues, verdict)]
    if verdict:
        advice = f"{_evidence(verdict)}, and auto_verdicts is off (promote, wontfix or refile it)"
        return [*_wait_on(entry, verdict.issue, "a verdict waits for a person"), Note(entry.path, advice)]
    if open_issues:
        return _keep_one(entry, entry.values, open_issues, f"{open_issues[0].name} is open")
    if latest is None:
        return [File(entry, history, IssueKind.BACKLOG, is_first=not history.issues, reason=FIRST_FILING)]
    if latest.counts is Counts.UNKNOWN:
        advice = f"the token may not see what closed {latest.issue.name} (promote, wontfix or refile it)"
        return [*_wait_on(entry, latest.issue.id, "its close cannot be judged"), Note(entry.path, advice)]
    strikes = f"{history.strikes} of {policy.max_strikes} strikes"
    closed = f"{latest.issue.name} was closed with no verdict, and this round has {strikes}"
    if ends := history.cooldown_ends(policy.cooldown, now):
        return [
            *_wait_on(entry, latest.issue.id, closed),
            Wait(entry, f"{closed}; it waits until {ends:%Y-%m-%d %H:%M} UTC"),
        ]
    if history.strikes >= policy.max_strikes:
        return [File(entry, history, IssueKind.ESCALATION, is_first=False, reason=closed)]
    return [File(entry, history, IssueKind.BACKLOG, is_first=False, reason=closed)]


def _settled(entry: Entry, history: History, policy: Policy) -> list[Step]:
    """For `promoted` and `wontfix` entries."""
    open_issues = history.open_issues
    for issue in open_issues if not history.standing_verdict else ():  # a later close would only give it again
        if issue.close and judge(issue, issue.close, history.issues, policy).gives(entry.values):
            reason = f"{issue.name} was reopened, which takes back its verdict"
            return _keep_one(entry, Values(), open_issues, reason)
    return _close_ours(entry, open_issues, entry.values)


def _apply(entry: Entry, verdict: Values) -> Record:
    values = verdict._replace(
        promoted_in=verdict.promoted_in or entry.values.promoted_in,
        wontfix_reason=verdict.wontfix_reason or entry.values.wontfix_reason,
    )
    return Record(entry, values, _evidence(verdict))


def _keep_one(entry: Entry, values: Values, open_issues: list[Issue], reason: str) -> list[Step]:
    kept, *others = open_issues
    values = values._replace(status=Status.ISSUE_OPEN, issue=kept.id)
    return [*_record(entry, values, reason), *_close_ours(entry, others, values)]


def _wait_on(entry: Entry, issue: IssueId | None, reason: str) -> list[Step]:
    return _record(entry, entry.values._replace(status=Status.ISSUE_OPEN, issue=issue), reason)


def _record(entry: Entry, values: Values, reason: str) -> list[Step]:
    return [] if values == entry.values else [Record(entry, values, reason)]


def _close_ours(entry: Entry, issues: list[Issue], values: Values) -> list[Step]:
    reason = f"the entry is {values.status}" if values.has_verdict else f"a duplicate of {_name(values)}"
    return [
        Note(entry.path, f"{issue.name} was reopened by a person, so it stays open ({reason})")
        if issue.reopened_at
        else CloseIssue(entry, issue, values, reason)
        for issue in issues
        if issue.marks
    ]


def _refreshes(entry: Entry, history: History, steps: list[Step]) -> Iterator[Refresh]:
    """The issue that the entry names is renamed last: until then it is what ties the others to the entry."""
    values = next((step.values for step in steps if isinstance(step, Record)), entry.values)
    for issue in sorted(history.issues, key=lambda issue: issue.id == entry.values.issue):
        if not issue.marks:
            continue
        is_live = issue.is_open and issue.id == values.issue and not values.has_verdict
        if issue.slug != entry.slug:
            yield Refresh(entry, issue, f"the mirror was renamed from {issue.slug}")
        elif is_live and issue.marks.digest and issue.marks.digest != digest(entry):
            yield Refresh(entry, issue, "the rule has changed")


def _dangling(claim: Claim) -> list[Step]:
    if claim.fate is not Fate.UNKNOWN:
        return []
    return [Note(claim.entry.path, f"{_name(claim.entry.values)} is not an issue of this entry, so it is ignored")]


def _names_the_newest(entry: Entry, history: History) -> bool:
    return all(issue.number < issue_number(entry.values.issue or 0) for issue in history.issues)


def _evidence(verdict: Values) -> str:
    return verdict.wontfix_reason or f"{_name(verdict)} was fixed in {verdict.promoted_in}"


def _name(values: Values) -> str:
    return issue_name(values.issue or 0)
