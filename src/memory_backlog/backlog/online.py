"""What only the tracker knows of an entry: its issues, what mentions them, and whether a cited change was merged."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

from memory_backlog.backlog.levels import Standing
from memory_backlog.mirror.entry import IssueId, Status
from memory_backlog.planning.claims import Claim, claims
from memory_backlog.planning.history import Counts, History
from memory_backlog.planning.issue import Fate
from memory_backlog.planning.plan import Backlog
from memory_backlog.planning.policy import Policy
from memory_backlog.proof.evidence import Proof, ProofState
from memory_backlog.proof.references import cited_commit, cited_number
from memory_backlog.trackers.observe import observe
from memory_backlog.workspace import Workspace


def consult_tracker(
    standings: Sequence[Standing], slugs: Collection[str], workspace: Workspace, today: date
) -> list[Standing]:
    """`slugs` are all that have a mirror, readable or not."""
    tracker, policy = workspace.tracker, workspace.policy
    entries = [one.entry for one in standings]
    seen = observe(tracker, tracker.labelled(), Backlog(entries, slugs), policy, workspace.repo or "")
    claimed = list(claims(entries, slugs, seen, today))
    mentions = tracker.mentions([issue.id for claim in claimed if _is_live(claim) for issue in claim.issues])
    unverified = {one.entry.values.promoted_in for one in standings if _is_unverified(one)}
    proofs = _prove(sorted(filter(None, unverified)), workspace)
    return [
        _with_proof(_with_history(one, claim, mentions, policy), proofs)
        for one, claim in zip(standings, claimed, strict=True)
    ]


def _is_live(claim: Claim) -> bool:
    return not claim.entry.values.has_verdict and not claim.entry.is_parked


def _is_unverified(one: Standing) -> bool:
    return one.proof is not None and one.proof.state is ProofState.UNVERIFIED


def _with_history(one: Standing, claim: Claim, mentions: Mapping[IssueId, list[str]], policy: Policy) -> Standing:
    history = History.of(claim.issues, policy)
    if not _is_live(claim):
        return replace(one, history=history)
    is_open = one.entry.values.status is Status.ISSUE_OPEN
    if is_open and history.standing_verdict:
        unapplied = None if policy.auto_verdicts else history.standing_verdict
        return replace(one, history=history, unapplied_verdict=unapplied)
    # The entry is still open, so a person took back the verdict of any pull request that closed one of its issues.
    closes = [issue.close for issue in history.issues] + [outcome.close for outcome in history.outcomes]
    closers = {close.fixed_in for close in closes if close}
    pulls = dict.fromkeys(pull for issue in history.issues for pull in mentions.get(issue.id, ()))
    weak = [pull for pull in pulls if pull not in closers]
    return replace(one, history=history, mentions=weak, obstacle=_obstacle(claim, history) if is_open else None)


def _obstacle(claim: Claim, history: History) -> str | None:
    if claim.fate is Fate.TRANSFERRED:
        return "its issue is in another repository"
    if not history.open_issues and history.latest and history.latest.counts is Counts.UNKNOWN:
        return f"the token may not see what closed {history.latest.issue.name}"
    return None


def _with_proof(one: Standing, proofs: Mapping[str, Proof]) -> Standing:
    proof = proofs.get(one.entry.values.promoted_in or "") if _is_unverified(one) else None
    return replace(one, proof=proof) if proof else one


def _prove(references: Sequence[str], workspace: Workspace) -> dict[str, Proof]:
    """The proof of each reference that is a pull request or a commit."""
    repo, proofs = workspace.tracker.site().name, {}
    numbers = {reference: number for reference in references if (number := cited_number(reference, repo))}
    if (merged := workspace.host.merged(numbers.values())) is not None:
        proofs = {reference: _pull_proof(number, merged) for reference, number in numbers.items()}
    commits = {reference: sha for reference in references if (sha := cited_commit(reference, repo))}
    if commits and (branch := workspace.branch()):
        present = workspace.host.commits_on(branch, set(commits.values()))
        proofs |= {reference: _commit_proof(sha, branch, sha in present) for reference, sha in commits.items()}
    return proofs


def _pull_proof(number: int, merged: Mapping[int, bool | None]) -> Proof:
    if number not in merged:
        return Proof(ProofState.BROKEN, f"#{number} does not exist")
    if merged[number] is None:
        return Proof(ProofState.BROKEN, f"#{number} is an issue, not a pull request")
    return Proof(ProofState.VERIFIED) if merged[number] else Proof(ProofState.BROKEN, f"#{number} is not merged")


def _commit_proof(sha: str, branch: str, is_there: bool) -> Proof:
    return Proof(ProofState.VERIFIED) if is_there else Proof(ProofState.BROKEN, f"{sha[:12]} is not on {branch}")
