"""Examining what the agents are held to, for `doctor`: the guards, and the block of rules."""

from collections.abc import Iterator
from pathlib import Path

from memory_backlog.check.guard_files import check_places
from memory_backlog.check.proof import check_instructions
from memory_backlog.doctor import Health, Symptom
from memory_backlog.instruction_files import AGENTS_MD
from memory_backlog.proof.block import OPENING
from memory_backlog.proof.evidence import Evidence


def examine_rules(root: Path | None) -> Iterator[Symptom]:
    if root:
        yield from (Symptom(Health.WARNING, "rules", trouble) for trouble in _unread_rules(Evidence(root)))


def _unread_rules(evidence: Evidence) -> Iterator[str]:
    for finding in (*check_places(evidence, lambda _: True), *check_instructions(evidence, [], lambda _: True)):
        yield f"{finding.path}: {finding.message}"
    if OPENING in evidence.snapshot.text(AGENTS_MD) and evidence.is_ignored(AGENTS_MD):
        yield f"{AGENTS_MD}: git ignores it, so no teammate gets the rules (add it with `git add --force`)"
