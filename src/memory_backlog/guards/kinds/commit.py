"""`[[commit]]`: a commit message."""

from __future__ import annotations

from memory_backlog.guards.activity import Activity, CommitMessage
from memory_backlog.guards.kinds.matcher import Breach, Matcher, search
from memory_backlog.guards.shell.syntax import SIGN_OFF, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Keys, Patterns

_GITS_OWN = ('Revert "', 'Reapply "', "fixup! ", "squash! ", "amend! ")
_MERGED = ("branch", "branches", "remote-tracking", "pull", "tag", "commit")


class CommitMatcher(Matcher):
    kind = "commit"
    required = (("text", "lacks"),)
    example_keys = ("commit",)
    reads = "messages"

    def __init__(self, guard: Guard, table: Mapping[str, Any]) -> None:
        self.guard = guard
        self.text: Patterns = table.get("text", ())
        self.lacks: Patterns = table.get("lacks", ())

    @staticmethod
    def keys() -> Keys:
        from memory_backlog.guards.values import pattern

        return {"text": pattern, "lacks": pattern}

    @staticmethod
    def act_out(example: Mapping[str, Any], root: str) -> Activity:
        return Activity(messages=[CommitMessage(example["commit"])])

    def breaches(self, activity: Activity, judge: Judge) -> Iterator[Breach]:
        for message in filter(None, (one.text for one in activity.messages)):
            if self.lacks and (self._may_yet_hold_it(message) or _is_gits_own(message)):
                continue
            # Nothing is found in a subject that git has yet to write.
            found, stuck = search(self.text, [message], start=1 if message.startswith(UNKNOWN) else 0)
            present, stuck_too = search(self.lacks, [message])
            line = message.split("\n")[message.count("\n", 0, found.get(0, 0))]
            if not present and ((stuck and not found) or stuck_too):
                judge.timed_out(Breach(self.guard, line))
            elif not present and (found or not self.text):
                yield Breach(self.guard, line)

    def _may_yet_hold_it(self, message: str) -> bool:
        """Whether the unknown text could be what `lacks` looks for. `--signoff` adds only a name and an address."""
        wants_a_sign_off = any("signed" in source.lower() for source, _ in self.lacks)
        return UNKNOWN in (message if wants_a_sign_off else message.replace(SIGN_OFF, ""))


def _is_gits_own(message: str) -> bool:
    """A merge is such as `Merge branch 'a'`, `Merge a into b` or `Merge https://…`, but not `Merge the two parsers`."""
    first, second, third, *_ = *message.partition("\n")[0].split(" "), "", ""
    return message.startswith(_GITS_OWN) or (
        first == "Merge" and (second in _MERGED or third == "into" or "/" in second)
    )
