"""An entry's level: how firmly its rule is held today. Unlike `status`, it is worked out afresh from the checkout."""

from collections import Counter
from enum import StrEnum

from memory_backlog.mirror.entry import Entry, Status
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


def level_of(entry: Entry, proof: Proof | None, has_guard: bool) -> Level:
    """`proof` is None unless the entry is promoted. `has_guard` says that a guard of its name passes its examples."""
    if entry.values.status is Status.WONTFIX:
        return Level.DECLINED
    if proof is None:
        return Level.OPEN
    if has_guard:
        return Level.GUARDED
    if proof.state is ProofState.BROKEN:
        return Level.BROKEN
    if proof.basis in (Basis.INSTRUCTION, Basis.RECORD):
        return Level.INSTRUCTED
    return Level.CLAIMED if proof.basis is Basis.CLAIM else Level.CITED


def count_held(levels: Counter[Level]) -> int:
    return sum(levels[level] for level in HELD)
