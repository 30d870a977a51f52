"""Carrying a plan out. A step that fails is a problem, and leaves a state that the next tick finishes from."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace

from memory_backlog.errors import FileError, explain
from memory_backlog.loop.result import Action, Journal
from memory_backlog.loop.writer import Writer
from memory_backlog.mirror.entry import Entry, IssueId, Status, Values
from memory_backlog.planning import wording
from memory_backlog.planning.issue import Issue, NewIssue
from memory_backlog.planning.plan import Plan
from memory_backlog.planning.steps import CloseIssue, File, Note, Record, Refresh, Write
from memory_backlog.planning.tracker import Denied, RateLimited, Refused, TrackerError
from memory_backlog.progress import Advance, no_advance

MAX_REFUSALS = 50
MAX_FAILURES = 3
"""A tracker that fails this many writes is taken to be down."""

Save = Callable[[Entry, Values], bool]
"""Writes an entry's values, or returns False if a person has just changed them."""


def report(plan: Plan, journal: Journal) -> None:
    """Journals the decisions that change nothing."""
    for note in plan.skipped:
        journal.skip(note)
    for note in plan.unsafe:
        journal.skip(note, is_problem=True)
    for note in plan.notes:
        journal.note(note)
    for wait in plan.waits:
        journal.log("wait", slug=wait.entry.slug, reason=wait.reason)


def preview(plan: Plan, journal: Journal, counted: Collection[str]) -> int:
    """Journals what a tick would do, and returns how many issues it would create."""
    changes = plan.changes
    for change in changes:
        if not isinstance(change, Record) or change.entry.slug not in counted:
            journal.act(_action(change))
    filed = {change.entry.slug for change in changes if isinstance(change, File)}
    _defer_the_rest(plan, filed, len(filed), journal)
    return len(filed)


@dataclass(frozen=True, slots=True)
class Applied:
    created: int
    changed: set[str]
    """The paths of the entries that were acted on."""
    interruption: Exception | None
    """What ended the work early, such as the kill switch. What was done until then must still be published."""


@dataclass(slots=True)
class Applier:
    plan: Plan
    writer: Writer
    save: Save
    context: wording.Context
    journal: Journal
    progress: Advance = no_advance
    counted: Collection[str] = ()
    """Slugs whose new values an earlier tick has reported, and that wait on the status branch."""
    created: int = 0
    """Counts a create whose outcome is unknown too."""
    _done_with: set[str] = field(default_factory=set)
    """Slugs that were filed, or whose step failed."""
    _errors: list[Exception] = field(default_factory=list)
    _sent: dict[str, int] = field(default_factory=dict)
    """The number of each issue that this tick created, by slug. It is 0 where the outcome is unknown."""
    _seen: set[IssueId] = field(default_factory=set)
    """Issues that came after the plan was made, and are no rival's."""
    _changed: set[str] = field(default_factory=set)

    def apply(self) -> Applied:
        """Mirrors go first: they cost no request, so they are done even if the tracker or the switch ends the tick."""
        plan, interruption = self.plan, None
        total = sum(isinstance(change, File) for change in plan.changes)
        try:
            for edit in (*plan.records, *plan.edits):
                self._attempt(edit)
            for filing in plan.queue:
                if plan.admits(filing, self.created):
                    self.progress(self.created, total)
                    self._attempt(filing)
        except _GiveUp:
            pass
        except Exception as error:
            interruption = error
        self.progress(total, total)
        _defer_the_rest(plan, self._done_with, self.created, self.journal)
        return Applied(self.created, self._changed, interruption)

    def _attempt(self, change: Write) -> None:
        entry = change.entry
        if entry.slug in self._done_with:  # filing before a rename is complete would cut the entry off from its past
            return
        self._changed.add(entry.path)
        try:
            if isinstance(change, File):
                self._file(change)
            elif isinstance(change, Refresh):
                self._refresh(change)
            elif isinstance(change, CloseIssue):
                self._close(change)
            elif self._record(entry, change.values) and entry.slug not in self.counted:
                self.journal.act(_action(change))
        except (TrackerError, OSError) as error:
            self._done_with.add(entry.slug)
            # An issue can be locked or archived all by itself, so being denied an edit says nothing of the rest.
            is_this_issues = isinstance(error, Denied) and not isinstance(change, File)
            self._errors.append(Refused() if is_this_issues else error)
            self.journal.problem(entry.path, f"could not {change.action}: {explain(error)}")
            if _is_hopeless(self._errors):
                raise _GiveUp from None

    def _file(self, filing: File) -> None:
        entry = filing.entry
        mentions = self.writer.tracker.mentions([outcome.issue.id for outcome in filing.history.outcomes])
        new = wording.new_issue(filing, mentions, self.context)
        self.writer.provide_labels(new.labels)
        try:
            issue = self.writer.write(lambda: self._create(entry, new))
        except Refused as refusal:
            if not new.assignees:
                raise
            issue = self.writer.write(lambda: self._create(entry, replace(new, assignees=())))
            self.journal.problem(entry.path, f"it is escalated unassigned: {refusal}; check escalation_assignees")
        self._done_with.add(entry.slug)
        self._record(entry, entry.values._replace(status=Status.ISSUE_OPEN, issue=issue.id))
        self.journal.act(replace(_action(filing), issue=issue.id, url=issue.url))
        if dropped := ", ".join(label for label in new.labels if label.lower() not in issue.labels):
            advice = "add them, and give the token write access to the repository"
            self.journal.problem(entry.path, f"{issue.name} came back without the labels {dropped}; {advice}")
            raise _GiveUp

    def _create(self, entry: Entry, new: NewIssue) -> Issue:
        if rival := self._rival():
            self.journal.note(Note("", f"another tick has just filed {rival.name}, so this one leaves the rest to it"))
            raise _GiveUp
        self.created, self._sent[entry.slug] = self.created + 1, 0
        try:
            issue = self.writer.tracker.create(new)
        except (Refused, Denied, RateLimited):  # these say for certain that nothing was made
            self.created -= 1
            del self._sent[entry.slug]
            raise
        self._sent[entry.slug] = issue.number
        self._seen.add(issue.id)
        return issue

    def _rival(self) -> Issue | None:
        """An issue that a tick on another machine has filed since the plan was made.

        Two ticks work through the same queue, so if both went on, each entry could be filed twice. When they have
        filed one entry at the same moment, the tick with the lower number goes on.
        """
        tracker = self.writer.tracker
        unseen = [issue for issue in tracker.newest() if issue not in self.plan.known and issue not in self._seen]
        arrivals = tracker.look_up(unseen)
        self._seen.update(unseen)
        return next((new for new in arrivals if new.slug and self._gives_way_to(new.slug, new)), None)

    def _gives_way_to(self, slug: str, other: Issue) -> bool:
        return slug not in self._sent or other.number < self._sent[slug]

    def _refresh(self, refresh: Refresh) -> None:
        tracker, issue = self.writer.tracker, refresh.issue.id
        self.writer.write(
            lambda: tracker.update(issue, wording.refreshed_body(refresh, tracker.thread(issue).body, self.context))
        )
        self.journal.act(_action(refresh))

    def _close(self, close: CloseIssue) -> None:
        tracker, issue, comment = self.writer.tracker, close.issue.id, wording.closing_comment(close)

        def comment_once() -> None:
            thread = tracker.thread(issue)
            if thread.is_open and not thread.was_reopened and comment not in thread.comments:
                with suppress(Denied):  # a locked issue takes no comment from an App, and can still be closed
                    tracker.comment(issue, comment)

        def close_if_untouched() -> bool:
            thread = tracker.thread(issue)
            if is_untouched := thread.is_open and not thread.was_reopened:
                tracker.update(issue, wording.closed_body(close, thread.body), close.close_as)
            return is_untouched

        self.writer.write(comment_once)
        if self.writer.write(close_if_untouched):
            self.journal.act(_action(close))

    def _record(self, entry: Entry, values: Values) -> bool:
        try:
            if self.save(entry, values):
                return True
            self.journal.note(Note(entry.path, "a person changed its status during the tick, and that stands"))
        except FileError as error:
            self.journal.problem(entry.path, f"could not record {values.status}: {error.cause}")
        except OSError as error:
            self.journal.problem(entry.path, f"could not record {values.status}: {error.strerror}; a later tick will")
        self._done_with.add(entry.slug)
        return False


class _GiveUp(Exception):
    """The tick must write no more. The reason is already in the journal."""


def _action(change: Write) -> Action:
    if isinstance(change, File):
        return Action(change.entry.slug, change.action, None, change.reason)
    if isinstance(change, Record):
        return Action(change.entry.slug, change.action, change.values.issue, change.reason)
    return Action(change.entry.slug, change.action, change.issue.id, change.reason, change.issue.url)


def _is_hopeless(errors: list[Exception]) -> bool:
    refusals = sum(isinstance(error, Refused) for error in errors)
    is_lasting = isinstance(errors[-1], Denied | RateLimited | OSError)
    return is_lasting or refusals >= MAX_REFUSALS or len(errors) - refusals >= MAX_FAILURES


def _defer_the_rest(plan: Plan, handled: set[str], created: int, journal: Journal) -> None:
    for filing in plan.queue:
        if filing.entry.slug not in handled:
            is_full = created < plan.policy.max_issues and not plan.admits(filing, created)
            journal.defer(filing.entry.slug, "max_open_issues are open" if is_full else "no room left in this tick")
