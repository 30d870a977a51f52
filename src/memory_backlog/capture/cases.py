"""How a memory stands to its mirror, and how that is put to a person."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from memory_backlog.capture.ledger import Row


class MirrorState(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    CONFLICT = "conflict"
    MISSING = "missing"
    NEEDS_SLUG = "needs-slug"
    SKIPPED = "skipped"
    IGNORED = "ignored"
    FAILED = "failed"


WRITTEN = frozenset({MirrorState.CREATED, MirrorState.UPDATED})
FAILURES = frozenset({MirrorState.CONFLICT, MirrorState.FAILED})
UNMIRRORED = frozenset({MirrorState.NEW, MirrorState.MISSING, MirrorState.NEEDS_SLUG})

_MESSAGES = {
    MirrorState.NEW: "{name} has no mirror yet",
    MirrorState.CHANGED: "{name} has changed since {case.mirror} was written",
    MirrorState.CREATED: "mirrored {name} to {case.mirror} ({case.redactions})",
    MirrorState.UPDATED: "updated {case.mirror} from {name} ({case.redactions})",
    MirrorState.UNCHANGED: "{name} has not changed",
    MirrorState.CONFLICT: "{name} was not mirrored, as {case.mirror} is a reviewer's or a teammate's text; "
    "run `{command}` with --force, --as SLUG or --skip",
    MirrorState.MISSING: "{case.mirror} is missing; `{command}` restores it, and with --skip forgets it",
    MirrorState.NEEDS_SLUG: "{name} has a name that cannot go in the repository; run `{command} --as SLUG`",
    MirrorState.SKIPPED: "{name} is skipped for good (`{command}` takes that back)",
    MirrorState.IGNORED: "{name} is no feedback memory, or says never to mirror it",
    MirrorState.FAILED: "{name} was not mirrored: {case.cause}",
}
_HOLE = "; the rule was already promoted, so its enforcement may have a hole"


class Case(NamedTuple):
    memory: Path
    state: MirrorState
    mirror: str | None = None
    """Its path from the repository's root."""
    text: str = ""
    """The whole mirror as it would be written."""
    row: Row | None = None
    """What the ledger would then say."""
    redacted: tuple[str, ...] = ()
    was_promoted: bool = False
    cause: str = ""

    @property
    def redactions(self) -> str:
        counts = [kind if count == 1 else f"{kind} x{count}" for kind, count in Counter(self.redacted).items()]
        return f"redacted: {', '.join(counts)}" if counts else "nothing redacted"

    def message(self, folders: Sequence[Path]) -> str:
        """`folders` are the project's own, where `mirror` finds a memory by its bare name."""
        template = _MESSAGES[self.state] + _HOLE * self.was_promoted
        command = _command(self.memory, folders) if "{command}" in template else ""
        return template.format(case=self, name=self.memory.name, command=command)


def _command(memory: Path, folders: Sequence[Path]) -> str:
    import shlex  # only here, as the hook seldom needs it

    namesakes = [folder / memory.name for folder in folders if (folder / memory.name).exists()]
    is_enough = namesakes == [memory] and not memory.name.startswith("-")
    return f"memory-backlog mirror {shlex.quote(memory.name if is_enough else str(memory))}"
