"""What the guard hook remembers within one session of an agent, such as which reminders it has given.

One call can fire two hooks. Each reads the session's file back up to its own call, so whatever their order, all reach
the same answer. A line has a topic and a note, made of digests and times, so no command is stored.
"""

import os

from memory_backlog.hook.records import Records, digest


class Session:
    """One call's view of its session. Each method says what it gives if the file cannot be written."""

    def __init__(self, state: str, event: dict[str, object]) -> None:
        self._event = event
        self._records = Records(os.path.join(state, "sessions"))
        self.id = digest(event.get("parent_agent_id") or event.get("session_id"))  # Copilot's subagents have their own
        self._firing = os.urandom(16).hex()
        call_id = event.get("tool_use_id") or event.get("timestamp") or self._firing
        self.call_id = digest(self.id, call_id, event.get("tool_input"))

    def notes(self, *topic: object) -> list[str]:
        start = f"{digest(*topic)} "
        return [line.removeprefix(start) for line in self._records.lines(self.id) if line.startswith(start)]

    def add(self, note: str, *topic: object) -> bool:
        return self._records.append(self.id, f"{digest(*topic)} {note}")

    def first(self, note: str, *topic: object) -> str | None:
        """The topic's first note, which is this one if there was none. None if that cannot be recorded."""
        if not (notes := self.notes(*topic)) and self.add(note, *topic):
            notes = self.notes(*topic)
        return notes[0] if notes else None

    def is_first(self, *topic: object) -> bool:
        """Whether this call is the first of its session to ask this. False if that cannot be recorded."""
        return self.first(self.call_id, *topic) == self.call_id

    def takes_reminder(self, guard: str) -> bool:
        """Each subagent gets its own. None is given that cannot be recorded, since it would then stop every call."""
        return self.is_first("reminder", guard, self._event.get("agent_id"))

    def takes_notice(self, notice: str) -> bool:
        """Whether this call is the first of its session to bring up the notice. True if that cannot be recorded."""
        return self.first(self.call_id, "notice", notice) in (self.call_id, None)

    def is_first_firing(self) -> bool:
        """Whether this hook is the first to ask this about the call. False if that cannot be recorded."""
        return self.first(self._firing, self.call_id) == self._firing

    def attempts(self, key: str) -> list[str]:
        """A digest of the event's `key` for each call with this input that has asked so far, ending with this call.

        Empty if the call cannot be recorded.
        """
        topic = "attempts", self._event.get("tool_input")
        self.add(f"{self.call_id}:{digest(self._event.get(key))}", *topic)
        calls = dict(note.partition(":")[::2] for note in self.notes(*topic))
        return list(calls.values())[: list(calls).index(self.call_id) + 1] if self.call_id in calls else []
