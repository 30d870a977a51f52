"""`[[commit]]`: a commit message."""

from __future__ import annotations

from memory_backlog.guards.activity import Activity, CommitMessage
from memory_backlog.guards.kinds.matcher import Breach, Matcher, search
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Keys, Patterns


class CommitMatcher(Matcher):
    kind = "commit"
    required = ("text",)
    example_keys = ("commit",)
    reads = "messages"

    def __init__(self, guard: Guard, table: Mapping[str, Any]) -> None:
        self.guard = guard
        self.text: Patterns = table["text"]

    @staticmethod
    def keys() -> Keys:
        from memory_backlog.guards.values import pattern

        return {"text": pattern}

    @staticmethod
    def act_out(example: Mapping[str, Any], root: str) -> Activity:
        return Activity(messages=[CommitMessage(example["commit"])])

    def breaches(self, activity: Activity, judge: Judge) -> Iterator[Breach]:
        for message in filter(None, (one.text for one in activity.messages)):
            # Nothing is found in a subject that git has yet to write.
            found, stuck = search(self.text, [message], start=1 if message.startswith(UNKNOWN) else 0)
            if found:
                yield Breach(self.guard, message.split("\n")[message.count("\n", 0, found[0])])
            elif stuck:
                judge.timed_out(Breach(self.guard, message.partition("\n")[0]))
