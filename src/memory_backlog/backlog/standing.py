"""Where one entry stands. This is for people to read: no tick decides anything by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from memory_backlog.backlog.levels import Level, level_of
from memory_backlog.mirror.entry import Entry, Values
from memory_backlog.planning.history import History
from memory_backlog.planning.issue import Issue
from memory_backlog.proof.evidence import Proof, ProofState


@dataclass(frozen=True, slots=True)
class Standing:
    """The fields from `history` on are filled in only when the tracker is asked."""

    entry: Entry
    proof: Proof | None
    """None unless the entry is promoted."""
    has_guard: bool
    """Whether a guard of its name passes its examples."""
    history: History | None = None
    mentions: Sequence[str] = ()
    """Merged pull requests that mention one of its issues without closing it ("weak evidence")."""
    held_verdict: Values | None = None
    """The verdict that a tick would apply if `auto_verdicts` were on."""
    obstacle: str | None = None
    """Why no tick can tell what became of its issue."""
    unmerged: Values | None = None
    """The values that a tick has pushed to `status_branch`, and that nobody has merged yet."""

    @property
    def level(self) -> Level:
        return level_of(self.entry, self.proof, self.has_guard)

    @property
    def is_enforced(self) -> bool:
        """Promoted, with proof that is not known to be broken. Unlike a level, this takes a claim at its word."""
        return self.proof is not None and self.proof.state is not ProofState.BROKEN

    @property
    def strikes(self) -> int | None:
        return self.history.strikes if self.history else None

    @property
    def escalation(self) -> Issue | None:
        open_issues = self.history.open_issues if self.history and not self.entry.values.has_verdict else []
        return next((issue for issue in open_issues if issue.is_escalation), None)

    @property
    def is_behind(self) -> bool:
        """Whether the tracker has an issue for it that its mirror does not name."""
        entry, issues = self.entry, self.history.issues if self.history else ()
        return bool(issues) and entry.values.issue is None and not entry.values.has_verdict and not entry.is_parked

    @property
    def settled_at(self) -> datetime | None:
        """When its issue was closed, if that is what gave the entry its verdict."""
        outcomes = self.history.outcomes if self.history else ()
        return next((outcome.close.at for outcome in outcomes if outcome.gives(self.entry.values)), None)

    def is_idle(self, now: datetime, period: timedelta) -> bool:
        """Whether it has no verdict, and neither its mirror's date nor any change to its issues is within `period`."""
        moments = [datetime.combine(self.entry.created, time(), UTC) if self.entry.created else None]
        for issue in self.history.issues if self.history else ():
            moments += [issue.created_at, issue.updated_at, issue.reopened_at, issue.close.at if issue.close else None]
        last = max(filter(None, moments), default=None)
        return not self.entry.values.has_verdict and last is not None and now - last >= period
