"""Where an entry stands, and its level: how firmly its rule is held today. No tick decides anything by these."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from enum import StrEnum

from memory_backlog.mirror.entry import Entry, Status, Values
from memory_backlog.planning.history import History
from memory_backlog.planning.issue import Issue
from memory_backlog.proof.evidence import Basis, Proof, ProofState


class Level(StrEnum):
    """In the order in which they are shown: the firmest first."""

    GUARDED = "guarded"
    CITED = "cited"
    INSTRUCTED = "instructed"
    CLAIMED = "claimed"
    BROKEN = "broken"
    OPEN = "open"
    DECLINED = "declined"


HELD = (Level.GUARDED, Level.CITED, Level.INSTRUCTED)
"""The levels at which something in the repository holds the rule, so that `check` would notice its removal."""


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
    unapplied_verdict: Values | None = None
    """The verdict that a tick would apply if `auto_verdicts` were on."""
    obstacle: str | None = None
    """Why no tick can tell what became of its issue."""
    unmerged: Values | None = None
    """The values that a tick has pushed to `status_branch`, and that nobody has merged yet."""

    @property
    def level(self) -> Level:
        if self.entry.values.status is Status.WONTFIX:
            return Level.DECLINED
        if self.proof is None:
            return Level.OPEN
        if self.has_guard:
            return Level.GUARDED
        if self.proof.state is ProofState.BROKEN:
            return Level.BROKEN
        if self.proof.basis in (Basis.INSTRUCTION, Basis.RECORD):
            return Level.INSTRUCTED
        return Level.CLAIMED if self.proof.basis is Basis.CLAIM else Level.CITED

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
