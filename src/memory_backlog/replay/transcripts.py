"""The tool calls in Claude Code's transcripts of one project.

Claude Code keeps a folder of transcripts for each folder that it was started in. The format is not documented, so
whatever is not understood is passed over.
"""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from memory_backlog.agents.tools import list_of, text_of
from memory_backlog.git.command import Git
from memory_backlog.hook.checkouts import Worktrees
from memory_backlog.memories.folders import MAX_ENCODED, encoded, projects_folder
from memory_backlog.progress import Advance

MAX_LINE_BYTES = 4 << 20
"""A longer line is a tool's result, such as an image. No model writes a call of that size."""

_MAX_REMEMBERED = 1_000_000
_OWN_WORKTREE = re.compile(r".*[/\\]\.claude[/\\]worktrees[/\\][^/\\]+")


@dataclass(frozen=True, slots=True)
class PastCall:
    tool: str
    given: object
    cwd: str
    branch: str | None
    time: datetime | None


def past_calls(worktrees: Worktrees, advance: Advance) -> Iterator[PastCall]:
    """Each call once, though a forked session repeats the lines of the one that it came from. Progress is in MB."""
    sizes = {path: path.stat().st_size for path in _transcripts(worktrees)}
    done, total, seen = 0, sum(sizes.values()), set[int]()
    for path, size in sizes.items():
        with path.open("rb") as file:
            for record in _records(file, containing=b'"tool_use"'):
                advance((done + file.tell()) >> 20, total >> 20)
                if (uuid := text_of(record, "uuid")) and hash(uuid) in seen:
                    continue
                if len(seen) < _MAX_REMEMBERED:
                    seen.add(hash(uuid))
                yield from _calls(record, worktrees.root)
        done += size


def own_worktree(folder: str) -> str | None:
    """The root of the worktree, made by Claude Code for a session, that `folder` was in. Most are long deleted."""
    found = _OWN_WORKTREE.match(folder)
    return found[0] if found else None


def _transcripts(worktrees: Worktrees) -> Iterator[Path]:
    """A folder's name cannot tell `app/web` from another project `app-web`, so each session's start decides."""
    listing = Git(Path(worktrees.root))("worktree", "list", "--porcelain")
    roots = [worktrees.root, *re.findall("(?m)^worktree (.+)", listing)]
    names = tuple(encoded(Path(root))[:MAX_ENCODED] for root in roots)
    for folder in sorted(projects_folder().glob("*")):
        if folder.name.startswith(names):
            for path in sorted([*folder.glob("*.jsonl"), *folder.glob("*/subagents/**/*.jsonl")]):
                if (start := _start(path)) and worktrees.holding(start):
                    yield path


def _start(path: Path) -> str | None:
    if not path.is_file() or not os.access(path, os.R_OK):
        return None
    with path.open("rb") as file:
        return next(filter(None, (text_of(record, "cwd") for record in _records(file, containing=b'"cwd"'))), None)


def _records(file: BinaryIO, containing: bytes) -> Iterator[dict[str, object]]:
    """Only lines that hold `containing` are parsed. The pieces of a line that is too long are not JSON."""
    while line := file.readline(MAX_LINE_BYTES):
        try:
            record = json.loads(line) if containing in line else None
        except (ValueError, RecursionError):
            continue
        if isinstance(record, dict):
            yield record


def _calls(record: dict[str, object], default_cwd: str) -> Iterator[PastCall]:
    cwd, branch = text_of(record, "cwd") or default_cwd, text_of(record, "gitBranch") or None
    for block in list_of(record.get("message"), "content") if record.get("type") == "assistant" else ():
        if isinstance(block, dict) and block.get("type") == "tool_use":
            yield PastCall(text_of(block, "name"), block.get("input"), cwd, branch, _time(record))


def _time(record: dict[str, object]) -> datetime | None:
    try:
        return datetime.fromisoformat(text_of(record, "timestamp")).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
