"""How a memory compares with its mirror, and how that is put to a person."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from memory_backlog.capture.ledger import Row
from memory_backlog.markdown import split_lines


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
    MirrorState.CONFLICT: "{name} was not mirrored, as {case.mirror} holds a reviewer's edit or another memory's text; "
    "run `{command}` to see the difference, and with --force, --as SLUG or --skip to settle it",
    MirrorState.MISSING: "{case.mirror} is missing; `{command}` restores it, and with --skip forgets it",
    MirrorState.NEEDS_SLUG: "{name} has a name that cannot go in the repository; run `{command} --as SLUG`",
    MirrorState.SKIPPED: "{name} is skipped for good (`{command}` takes that back){case.detail}",
    MirrorState.IGNORED: "{name} is no feedback memory, or says never to mirror it",
    MirrorState.FAILED: "{name} was not mirrored: {case.detail}",
}
_HOLE = "; the rule was already promoted, so its enforcement may have a hole"


class Case(NamedTuple):
    """One memory, and what mirroring it does or would do."""

    memory: Path
    state: MirrorState
    mirror: str | None = None
    """The mirror's path from the repository's root."""
    text: str = ""
    """The whole mirror as it would be written."""
    row: Row | None = None
    """What the ledger would then say."""
    redacted: tuple[str, ...] = ()
    """The kind of each thing that redaction took out."""
    warnings: tuple[str, ...] = ()
    """What a reviewer should look at, since redaction left it in: a name, say."""
    was_promoted: bool = False
    """Whether the memory has changed after its rule was promoted."""
    theirs: str = ""
    """In a conflict, the mirror as it is."""
    detail: str = ""

    @property
    def redactions(self) -> str:
        counts = [kind if count == 1 else f"{kind} x{count}" for kind, count in Counter(self.redacted).items()]
        return f"redacted: {', '.join(counts)}" if counts else "nothing redacted"

    def message(self, folders: Sequence[Path]) -> str:
        """`folders` are the project's memory folders, in which `mirror` finds a memory by a short name."""
        name = next((self.memory.relative_to(one) for one in folders if one in self.memory.parents), self.memory.name)
        template = _MESSAGES[self.state] + _HOLE * self.was_promoted
        command = _command(self.memory, str(name), folders) if "{command}" in template else ""
        return template.format(case=self, name=name, command=command)

    def difference(self) -> list[str]:
        """What `--force` would change in a conflict, as the lines of a unified diff."""
        from difflib import unified_diff

        old, new = (split_lines(text.rstrip()) for text in (self.theirs, self.text))
        return list(unified_diff(old, new, str(self.mirror), "your memory, redacted", n=1, lineterm=""))


def _command(memory: Path, name: str, folders: Sequence[Path]) -> str:
    import shlex  # only here, as the hook seldom needs it

    is_enough = [folder / name for folder in folders if (folder / name).exists()] == [memory] and name[0] != "-"
    return f"memory-backlog mirror {shlex.quote(name if is_enough else str(memory))}"
