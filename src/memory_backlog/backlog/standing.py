"""Where an entry stands, for `status`. Advisory: nothing here feeds back into a tick."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time

from memory_backlog.config.resolved import Config
from memory_backlog.mirror.entry import Entry, Status, Values
from memory_backlog.planning.history import History
from memory_backlog.planning.issue import Issue
from memory_backlog.proof.evidence import Evidence, Proof, ProofState, cites_own_issue


@dataclass(frozen=True, slots=True)
class Standing:
    """The fields after `proof` are what only the tracker knows."""

    entry: Entry
    kind: str | None
    proof: Proof | None
    history: History | None = None
    mentions: Sequence[str] = ()
    """Weak evidence: merged pull requests that mention one of its issues."""
    held_verdict: Values | None = None
    """One that a tick would apply, if `auto_verdicts` were on."""
    obstacle: str | None = None
    """Why no tick can tell what became of its issue."""

    @property
    def is_enforced(self) -> bool:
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
        """When the close happened that gave the entry its verdict, if one did."""
        outcomes = self.history.outcomes if self.history else ()
        return next((outcome.close.at for outcome in outcomes if outcome.gives(self.entry.values)), None)

    def age(self, now: datetime) -> int | None:
        return max(0, (now.date() - self.entry.created).days) if self.entry.created else None

    def is_stale(self, config: Config, now: datetime) -> bool:
        exempt = {_spelling(kind) for kind, policy in config.policy.items() if not policy.decay}
        if self.entry.values.has_verdict or (self.kind and _spelling(self.kind) in exempt):
            return False
        moments = [datetime.combine(self.entry.created, time(), UTC) if self.entry.created else None]
        for issue in self.history.issues if self.history else ():
            moments += [issue.created_at, issue.updated_at, issue.reopened_at, issue.close.at if issue.close else None]
        last = max(filter(None, moments), default=None)
        return last is not None and now - last >= config.stale_after


def offline_proof(values: Values, evidence: Evidence) -> Proof | None:
    if values.status is not Status.PROMOTED:
        return None
    if not values.promoted_in:
        return Proof(ProofState.BROKEN, "promoted_in is empty")
    if cites_own_issue(values):
        return Proof(ProofState.BROKEN, f"{values.promoted_in} is only the entry's own issue")
    return evidence.prove(values.promoted_in)


def _spelling(kind: str) -> str:
    return re.sub("[_ ]", "-", kind.lower())
