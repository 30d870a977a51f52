"""What Claude Code's transcripts record of each session: its tool calls with their results, and the ends of its turns.

Claude Code keeps a folder of transcripts for each folder that it was started in. The format is not documented, so
whatever is not understood is passed over.
"""

import json
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from memory_backlog.agents.tools import list_of, text_of
from memory_backlog.memories.folders import MAX_ENCODED, encoded, projects_folder
from memory_backlog.progress import Advance

MAX_LINE_BYTES = 4 << 20
"""A longer line is a tool's result, such as an image. No model writes a call of that size."""

Record = dict[str, Any]

_MAX_REMEMBERED = 1_000_000


@dataclass(slots=True)
class PastEvent:
    """A tool call, or with no `tool` the end of a turn."""

    tool: str | None
    given: object
    cwd: str
    branch: str | None
    time: datetime | None
    is_repeat: bool
    """Whether another transcript had it first. A forked session repeats the lines of the one that it came from."""
    error: str | None = None
    """What the model was told, if the call failed or was refused."""
    result: Record = field(default_factory=dict)
    """What the tool reported, such as a file's `originalFile`."""


@dataclass(frozen=True, slots=True)
class _Transcript:
    path: Path
    cwd: str
    time: datetime | None


def past_sessions(
    roots: Sequence[str], is_wanted: Callable[[str], object], advance: Advance
) -> Iterator[Iterator[PastEvent]]:
    """The sessions that started in or under one of `roots`. Progress is in MB.

    A folder's name cannot tell `app/web` from another project `app-web`, so `is_wanted` is asked of each start.
    """
    sessions: dict[Path, list[_Transcript]] = {}
    names = tuple(encoded(Path(root))[:MAX_ENCODED] for root in roots)
    for folder in (folder for folder in projects_folder().glob("*") if folder.name.startswith(names)):
        paths = sorted([*folder.glob("*.jsonl"), *folder.glob("*/subagents/**/*.jsonl")])
        for transcript in filter(None, map(_opening, paths)):
            if is_wanted(transcript.cwd):
                session = transcript.path.relative_to(folder).parts[0].removesuffix(".jsonl")
                sessions.setdefault(folder / f"{session}.jsonl", []).append(transcript)
    reader = _Reader(sum(one.path.stat().st_size for some in sessions.values() for one in some), advance)
    for path, transcripts in sorted(sessions.items()):
        main = next((one for one in transcripts if one.path == path), None)
        yield reader.session(main, [one for one in transcripts if one is not main])


class _Reader:
    def __init__(self, total_bytes: int, advance: Advance) -> None:
        self._done, self._total, self._advance = 0, total_bytes, advance
        self._seen: set[int] = set()

    def session(self, main: _Transcript | None, subagents: Iterable[_Transcript]) -> Iterator[PastEvent]:
        """A subagent's calls are its parent's, from the time that it started. The ends of its turns are not."""
        waiting = deque(sorted(subagents, key=lambda one: one.time.timestamp() if one.time else float("inf")))
        for event in self._events(main) if main else ():
            while waiting and (start := waiting[0].time) and event.time and start < event.time:
                yield from (call for call in self._events(waiting.popleft()) if call.tool)
            yield event
        yield from (call for subagent in waiting for call in self._events(subagent) if call.tool)

    def _events(self, transcript: _Transcript) -> Iterator[PastEvent]:
        """The calls of one reply are held back until the next reply, by which time their results have been read."""
        calls: list[tuple[str, PastEvent]] = []
        reply, ending = "", None
        for record in _records(transcript.path, self._count):
            kind, message = record.get("type"), record.get("message")
            blocks = [block for block in list_of(message, "content") if isinstance(block, dict)]
            if kind == "user":
                _add_results(dict(calls), blocks, record.get("toolUseResult"))
                yield from [ending] if ending else ()
                ending = None
            elif kind == "assistant":
                if not reply or reply != text_of(message, "id"):
                    yield from (call for _, call in calls)
                    calls, reply = [], text_of(message, "id")
                place = text_of(record, "cwd") or transcript.cwd, text_of(record, "gitBranch") or None, _time(record)
                is_repeat = self._is_repeat(text_of(record, "uuid"))
                calls += [
                    (text_of(block, "id"), PastEvent(text_of(block, "name"), block.get("input"), *place, is_repeat))
                    for block in blocks
                    if block.get("type") == "tool_use"
                ]
                # Without a stop reason, words end the turn only if the user speaks next, or nobody does.
                ending = None if calls else PastEvent(None, None, *place, is_repeat)
                if ending and text_of(message, "stop_reason") == "end_turn":
                    yield ending
                    ending = None
        yield from (call for _, call in calls)
        yield from [ending] if ending else ()

    def _is_repeat(self, uuid: str) -> bool:
        is_repeat = hash(uuid) in self._seen
        if uuid and len(self._seen) < _MAX_REMEMBERED:
            self._seen.add(hash(uuid))
        return is_repeat

    def _count(self, size: int) -> None:
        self._done += size
        self._advance(self._done >> 20, self._total >> 20)


def _add_results(calls: dict[str, PastEvent], blocks: Iterable[Record], result: object) -> None:
    for block in blocks:
        if block.get("type") == "tool_result" and (call := calls.get(text_of(block, "tool_use_id"))):
            texts = [text_of(block, "content"), *(text_of(part, "text") for part in list_of(block, "content"))]
            call.error = "".join(texts) if block.get("is_error") else None
            call.result = result if isinstance(result, dict) else {}


def _opening(path: Path) -> _Transcript | None:
    records = _records(path) if path.is_file() and os.access(path, os.R_OK) else ()
    return next((_Transcript(path, cwd, _time(one)) for one in records if (cwd := text_of(one, "cwd"))), None)


def _records(path: Path, count: Callable[[int], object] = int) -> Iterator[Record]:
    """`count` is told the size of each line. The pieces of a line that is too long are not JSON."""
    with path.open("rb") as file:
        while line := file.readline(MAX_LINE_BYTES):
            count(len(line))
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                continue
            if isinstance(record, dict):
                yield record


def _time(record: Record) -> datetime | None:
    try:
        return datetime.fromisoformat(text_of(record, "timestamp")).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
