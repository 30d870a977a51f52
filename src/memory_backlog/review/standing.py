"""Where each entry stands, for `status`. Advisory: nothing here feeds back into a tick."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time
from typing import Any

from memory_backlog.enforcement import Profile
from memory_backlog.mirror.entry import Entry, Status
from memory_backlog.planning.claims import claims
from memory_backlog.planning.history import History
from memory_backlog.planning.issue import Issue
from memory_backlog.planning.plan import Backlog
from memory_backlog.planning.policy import Policy
from memory_backlog.review.evidence import Evidence, Proof, State, cited_commit, cited_pull
from memory_backlog.settings import Settings
from memory_backlog.tick.observe import observe
from memory_backlog.tick.workspace import Workspace
from memory_backlog.trackers.github import GitHubTracker


@dataclass(frozen=True, slots=True)
class Standing:
    entry: Entry
    kind: str | None
    proof: Proof | None
    history: History | None = None
    """None when offline."""
    mentions: Sequence[str] = ()
    """Weak evidence: merged pull requests that mention one of its issues."""

    @property
    def is_enforced(self) -> bool:
        return self.proof is not None and self.proof.state is not State.BROKEN

    @property
    def strikes(self) -> int | None:
        return self.history.strikes if self.history else None

    @property
    def escalation(self) -> Issue | None:
        open_issues = self.history.open_issues if self.history and not self.entry.values.has_verdict else []
        return next((issue for issue in open_issues if issue.is_escalation), None)

    @property
    def settled_at(self) -> datetime | None:
        """When the close happened that gave the entry its verdict, if one did."""
        outcomes = self.history.outcomes if self.history else ()
        return next((outcome.close.at for outcome in outcomes if outcome.gives(self.entry.values)), None)

    def age(self, now: datetime) -> int | None:
        return max(0, (now.date() - self.entry.created).days) if self.entry.created else None

    def is_stale(self, settings: Settings, now: datetime) -> bool:
        policies = {kind.lower(): policy for kind, policy in settings.policy.items()}
        if self.entry.values.has_verdict or (self.kind in policies and not policies[self.kind].decay):
            return False
        moments = [datetime.combine(self.entry.created, time(), UTC) if self.entry.created else None]
        for issue in self.history.issues if self.history else ():
            moments += [issue.created_at, issue.updated_at, issue.reopened_at, issue.close.at if issue.close else None]
        last = max(filter(None, moments), default=None)
        return last is not None and now - last >= settings.stale_after

    def to_dict(self, settings: Settings, now: datetime) -> dict[str, Any]:
        entry, proof = self.entry, self.proof
        return {
            "slug": entry.slug,
            "name": entry.name,
            **entry.values._asdict(),
            "created": entry.created and entry.created.isoformat(),
            "strikes": self.strikes,
            "kind": self.kind,
            "stale": self.is_stale(settings, now),
            "parked": entry.is_parked,
            "escalated": self.escalation is not None,
            "automatic": self.settled_at is not None,
            "weak_evidence": list(self.mentions),
            "proof": proof and {"state": proof.state, "detail": proof.detail},
        }


def offline(
    entries: Collection[Entry], evidence: Evidence, profile: Callable[[Entry], Profile | None]
) -> list[Standing]:
    return [
        Standing(entry, found.kind if (found := profile(entry)) else None, _proof(entry, evidence)) for entry in entries
    ]


def online(
    standings: Sequence[Standing], slugs: Collection[str], workspace: Workspace, now: datetime
) -> list[Standing]:
    """Adds what only the tracker knows."""
    tracker, policy = workspace.tracker, workspace.policy
    histories = _histories([standing.entry for standing in standings], slugs, workspace, policy, now)
    live = [
        history for standing, history in zip(standings, histories, strict=True) if not standing.entry.values.has_verdict
    ]
    mentions = tracker.mentions([issue.id for history in live for issue in history.issues])
    standings = [
        replace(
            standing,
            history=history,
            mentions=list(dict.fromkeys(pull for issue in history.issues for pull in mentions.get(issue.id, ()))),
        )
        for standing, history in zip(standings, histories, strict=True)
    ]
    return _proved(standings, tracker, workspace.branch()) if isinstance(tracker, GitHubTracker) else standings


def _histories(
    entries: list[Entry], slugs: Collection[str], workspace: Workspace, policy: Policy, now: datetime
) -> list[History]:
    seen = observe(workspace.tracker, Backlog(entries, slugs), policy, workspace.repo or "")
    return [History.of(claim.issues, policy) for claim in claims(entries, slugs, seen, now.date())]


def _proof(entry: Entry, evidence: Evidence) -> Proof | None:
    if entry.values.status is not Status.PROMOTED:
        return None
    if not (reference := entry.values.promoted_in):
        return Proof(State.BROKEN, "promoted_in is empty")
    if entry.values.issue is not None and cited_pull(reference) == entry.values.issue:
        return Proof(State.BROKEN, f"{reference} is only the entry's own issue")
    return evidence.prove(reference)


def _proved(standings: Sequence[Standing], github: GitHubTracker, branch: str | None) -> list[Standing]:
    """Checks the pull requests and commits, which a checkout cannot."""
    claimed = {
        s.entry.slug: s.entry.values.promoted_in or ""
        for s in standings
        if s.proof and s.proof.state is State.UNVERIFIED
    }
    pulls = {
        slug: number for slug, reference in claimed.items() if (number := cited_pull(reference, github.site().name))
    }
    merged = github.merged(pulls.values())

    def proof(standing: Standing) -> Proof | None:
        slug = standing.entry.slug
        if number := pulls.get(slug):
            why = (
                {False: "is not merged", None: "is an issue, not a pull request"}.get(merged[number])
                if number in merged
                else "does not exist"
            )
            return Proof(State.BROKEN, f"#{number} {why}") if why else Proof(State.VERIFIED)
        if branch and (sha := cited_commit(claimed.get(slug, ""))):
            return (
                Proof(State.VERIFIED)
                if github.has_commit(sha, branch)
                else Proof(State.BROKEN, f"{sha[:12]} is not on {branch}")
            )
        return standing.proof

    return [replace(standing, proof=proof(standing)) for standing in standings]
