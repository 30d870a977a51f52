"""What the guard hook remembers within one session of an agent, such as which reminders it has given.

Hooks run in parallel, and one call can fire two of them. So a session is a file that is only appended to, and each
hook reads it back up to its own call: whatever their order, all reach the same answer, and none waits for a lock.
Each line has a topic and a note. Both are digests, so no command is stored.
"""

import os
import time
from _blake2 import blake2b  # `hashlib` would load OpenSSL

DAYS_KEPT = 30


class Session:
    """One call's view of its session. Each method says what it gives if the git folder cannot be written."""

    def __init__(self, private_dir: str, event: dict[str, object]) -> None:
        self._event = event
        self._folder = os.path.join(private_dir, "sessions")
        self._file = os.path.join(self._folder, self._digest("file"))
        self._firing = os.urandom(16).hex()
        call_id = event.get("tool_use_id") or event.get("timestamp") or self._firing
        self._call = self._digest(call_id, event.get("tool_input"))

    def takes_reminder(self, guard: str) -> bool:
        """Whether this call is the first of its session, or of its subagent, to match the guard.

        False if that cannot be recorded, since the reminder would then stop every call.
        """
        return self._first_note(self._digest("reminder", guard, self._event.get("agent_id")), self._call) == self._call

    def takes_notice(self, notice: str) -> bool:
        """Whether this call is the first of its session to bring up the notice. True if that cannot be recorded."""
        return self._first_note(self._digest("notice", notice), self._call) in (self._call, None)

    def is_first_firing(self) -> bool:
        """Whether this hook is the first to ask this about the call. False if that cannot be recorded."""
        return self._first_note(self._call, self._firing) == self._firing

    def attempts(self, key: str) -> list[str]:
        """A digest of the event's `key` for each call with this input that has asked so far, ending with this call.

        Empty if the call cannot be recorded.
        """
        topic = self._digest("attempts", self._event.get("agent_id"), self._event.get("tool_input"))
        self._append(topic, f"{self._call}:{self._digest(self._event.get(key))}")
        calls = dict(note.partition(":")[::2] for note in self._notes(topic))
        return list(calls.values())[: list(calls).index(self._call) + 1] if self._call in calls else []

    def _first_note(self, topic: str, own_note: str) -> str | None:
        if not (notes := self._notes(topic)):
            self._append(topic, own_note)
            notes = self._notes(topic)
        return notes[0] if notes else None

    def _notes(self, topic: str) -> list[str]:
        try:
            with open(self._file, encoding="utf-8", errors="replace") as file:
                return [line.removeprefix(topic).strip() for line in file if line.startswith(topic)]
        except OSError:
            return []

    def _append(self, topic: str, note: str) -> None:
        try:
            os.makedirs(self._folder, exist_ok=True)
            with open(self._file, "ab", buffering=0) as file:
                is_new = file.tell() == 0
                file.write(f"\n{topic} {note}".encode())  # the line end comes first, in case the last was cut short
            if is_new:
                self._forget_old_sessions()
        except OSError:
            pass  # a note that is missing is seen when it is read back

    def _forget_old_sessions(self) -> None:
        oldest = time.time() - DAYS_KEPT * 24 * 60 * 60
        for entry in list(os.scandir(self._folder)):
            if entry.stat().st_mtime < oldest:
                os.unlink(entry)

    def _digest(self, *parts: object) -> str:
        return blake2b(ascii([self._event.get("session_id"), *parts]).encode(), digest_size=12).hexdigest()
