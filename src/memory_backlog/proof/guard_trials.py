"""Each guard of a repository, and whether it passes its own examples. Only one that passes is proof."""

from typing import NamedTuple

from memory_backlog.errors import FileError
from memory_backlog.git.folders import checkout_at
from memory_backlog.guards.guard import GUARD_DIR, Guard
from memory_backlog.proof.snapshot import Snapshot


class GuardTrial(NamedTuple):
    guard: Guard | None
    """None if its file is broken."""
    faults: list[FileError]


def try_guards(snapshot: Snapshot) -> dict[str, GuardTrial]:
    """By name. A guard that is not staged yet counts too, since it is already in force in the agent's hook."""
    checkout = checkout_at(str(snapshot.root))
    in_index = [snapshot.root] if checkout and checkout.may_be_sparse else []
    roots = [root for root in snapshot.roots if root in in_index or (root / GUARD_DIR).exists()]
    if not roots:
        return {}
    from memory_backlog.guards.examples import faults  # a repository with no guards is spared these imports
    from memory_backlog.guards.loading import load_guards

    trials: dict[str, GuardTrial] = {}
    for root in roots:
        folder = load_guards(str(root))
        trials |= {name: GuardTrial(None, [error]) for name, error in folder.broken.items()}
        trials |= {guard.name: GuardTrial(guard, list(map(FileError, faults(guard)))) for guard in folder.guards}
    return trials
