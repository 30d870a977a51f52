"""Each guard's own file must pass its examples, be read, reach the team, and hold a written rule."""

import os
from collections.abc import Callable, Iterator

from memory_backlog.ask_git import ask_git, start_git
from memory_backlog.check.findings import Finding
from memory_backlog.check.proof import Concerns
from memory_backlog.guards.guard import guard_name, guard_path
from memory_backlog.proof.evidence import Evidence
from memory_backlog.proof.snapshot import Snapshot

_OURS = ":(glob,icase)**/.memory-backlog/**/*.toml"


def check_examples(evidence: Evidence, is_for_a_commit: bool) -> Iterator[Finding]:
    """A guard that someone is still writing must not keep them from committing other work."""
    for name, trial in evidence.guards.items():
        path = guard_path(name)
        is_excused = trial.faults and is_for_a_commit and not _is_tracked(evidence.snapshot, path)
        for fault in trial.faults:
            yield Finding(path, fault.line or 1, "warning" if is_excused else "error", fault.cause)


def check_places(evidence: Evidence, concerns: Concerns) -> Iterator[Finding]:
    """Warns of a guard that nothing reads, and of one that only this clone has. Git searches until this is iterated."""
    options = "--cached", "--others", "--exclude-standard"
    return _misplaced(start_git(evidence.snapshot.root, "ls-files", "-z", *options, "--", _OURS), evidence, concerns)


def _misplaced(listing: Callable[[], bytes | None], evidence: Evidence, concerns: Concerns) -> Iterator[Finding]:
    snapshot, seen = evidence.snapshot, set(os.fsdecode(listing() or b"").split("\0")[:-1])
    for path in map(guard_path, evidence.guards):
        if path not in seen and evidence.is_ignored(path):
            cure = "add it with `git add --force`, or make it a personal guard"
            yield Finding(path, 1, "warning", f"git ignores this guard, so no teammate and no CI gets it ({cure})")
    if strays := [path for path in seen if not guard_name(path) and concerns([path]) and snapshot.real_path(path)]:
        message = f"no guard is read from here (move it to {guard_path('NAME')} at the repository's root)"
        linked = {snapshot.real_path(guard_path(name)) for name in evidence.guards}
        yield from (Finding(path, 1, "warning", message) for path in strays if snapshot.real_path(path) not in linked)


def check_sources(evidence: Evidence, concerns: Concerns) -> Iterator[Finding]:
    """Warns of a guard that may have outlived its rule."""
    snapshot = evidence.snapshot
    for guard in (trial.guard for trial in evidence.guards.values() if trial.guard):
        path, _, words = (guard.source or "").partition("::")
        if words and concerns([guard.path, path, snapshot.real_path(path) or path]):
            from memory_backlog.drafts.source import line_of

            if not line_of(words, snapshot.text(path)) and not _is_left_out(snapshot, path):
                cure = "quote the rule's new words in `source`, or delete the guard if the rule is gone"
                yield Finding(guard.path, 1, "warning", f"the words of its source are no longer in {path} ({cure})")


def check_steps(evidence: Evidence) -> Iterator[Finding]:
    if guards := [trial.guard for trial in evidence.guards.values() if trial.guard]:
        from memory_backlog.guards.comparing import clashes

        for guard, why in clashes(guards, str(evidence.snapshot.root)):
            yield Finding(guard.path, 1, "warning", why)


def _is_left_out(snapshot: Snapshot, path: str) -> bool:
    """Whether a sparse checkout keeps the file off the disk."""
    return (ask_git(snapshot.root, "ls-files", "-t", "--", f":(literal){path}") or b"").startswith(b"S ")


def _is_tracked(snapshot: Snapshot, path: str) -> bool:
    places = {path, snapshot.real_path(path) or path}  # the folder of guards may be a link
    return bool(ask_git(snapshot.root, "ls-files", "--", *(f":(literal){place}" for place in places)))
