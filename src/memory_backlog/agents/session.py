"""What the guard hook remembers within one session of an agent, such as which reminders it has given.

Hooks run in parallel, and one call can fire two of them. So a session is a file that is only appended to, and each
hook reads it back up to its own call: whatever their order, all reach the same answer, and none waits for a lock.
The file holds digests only, never a command.
"""

import hashlib
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress

DAYS_KEPT = 30


class Session:
    """One call's view of its session. Methods raise OSError if the git folder cannot be written."""

    def __init__(self, private_dir: str, event: Mapping[str, object]) -> None:
        self._event = event
        self._folder = os.path.join(private_dir, "sessions")
        self._file = os.path.join(self._folder, self._digest("file"))
        self._firing = os.urandom(16).hex()
        call_id = event.get("tool_use_id") or event.get("timestamp") or self._firing
        self._call = self._digest(call_id, event.get("tool_input"))

    def is_first(self, *subject: object) -> bool:
        """Whether this is the session's first call to bring up `subject`. Both firings of a call get one answer."""
        return self._claim(self._digest(*subject), self._call)

    def is_first_for_agent(self, subject: str) -> bool:
        """Like `is_first`, but each subagent starts afresh, since it has not seen what the others were told."""
        return self.is_first(subject, self._event.get("agent_id"))

    def is_first_firing(self) -> bool:
        """Whether no other hook has asked this about the same call."""
        return self._claim(self._call, self._firing)

    def attempts(self, key: str) -> list[str]:
        """A digest of the event's `key` for each call so far that asked this and had the same input, this one last."""
        topic = self._digest("attempts", self._event.get("agent_id"), self._event.get("tool_input"))
        self._append(topic, f"{self._call}:{self._digest(self._event.get(key))}")
        calls = dict(note.partition(":")[::2] for note in self._notes(topic))
        return list(calls.values())[: list(calls).index(self._call) + 1]

    def _claim(self, topic: str, claimant: str) -> bool:
        if not (notes := self._notes(topic)):
            self._append(topic, claimant)
            notes = self._notes(topic)
        return notes[0] == claimant

    def _notes(self, topic: str) -> list[str]:
        try:
            with open(self._file, encoding="ascii", errors="replace") as file:
                return [line.removeprefix(topic).strip() for line in file if line.startswith(topic)]
        except FileNotFoundError:
            return []

    def _append(self, topic: str, note: str) -> None:
        if not os.path.exists(self._file):
            os.makedirs(self._folder, exist_ok=True)
            self._forget_old_sessions()
        with open(self._file, "ab", buffering=0) as file:
            file.write(f"\n{topic} {note}".encode())  # the line end comes first, in case the last write was cut short

    def _forget_old_sessions(self) -> None:
        oldest = time.time() - DAYS_KEPT * 24 * 60 * 60
        for entry in list(os.scandir(self._folder)):
            with suppress(FileNotFoundError):  # another hook was quicker
                if entry.stat().st_mtime < oldest:
                    os.unlink(entry)

    def _digest(self, *parts: object) -> str:
        text = json.dumps([self._event.get("session_id"), *parts], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:24]
