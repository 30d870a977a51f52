"""Answering Claude Code's events: a file was written, or a session starts."""

import json
import os
from pathlib import Path

from memory_backlog.agents.claude.feedback import read_memory
from memory_backlog.agents.claude.memories import memory_files, memory_folders
from memory_backlog.capture.cases import FAILURES, UNMIRRORED, MirrorState
from memory_backlog.capture.mirroring import open_mirroring
from memory_backlog.errors import Failure, explain
from memory_backlog.git.locate import Location, find_checkout
from memory_backlog.terminal import counted, printable

_NO_FOLDER = "nothing was mirrored, as this checkout has no mirror folder; run `memory-backlog init`"


def answer(raw: bytes) -> str:
    """The hook's output: one line of JSON with a message for the user, or nothing."""
    try:
        event = json.loads(raw)
    except ValueError:
        return ""
    try:
        lines = _handle(event) if isinstance(event, dict) else []
    except (Failure, OSError) as error:
        lines = [f"nothing was mirrored: {explain(error)}"]
    message = "\n".join(f"memory-backlog: {printable(line)}" for line in lines)
    return json.dumps({"systemMessage": message}) + "\n" if lines else ""


def _handle(event: dict[str, object]) -> list[str]:
    cwd = Path(given if isinstance(given := event.get("cwd"), str) else ".")
    # The agent may have wandered out of the project since it started.
    starts = [cwd, *map(Path, filter(None, [os.environ.get("CLAUDE_PROJECT_DIR")]))]
    checkouts = filter(None, map(find_checkout, starts))
    if event.get("hook_event_name") == "SessionStart":
        return next(map(_catch_up, checkouts), [])
    tool_input = event.get("tool_input")
    written = tool_input.get("file_path") if isinstance(tool_input, dict) else None
    if not isinstance(written, str) or not written.endswith(".md") or event.get("tool_name") == "Read":
        return []
    path = cwd / written
    if path.name.startswith(".") or not os.path.isfile(path):
        return []
    memory = path.parent.resolve() / path.name
    for location in checkouts:
        if memory.parent in (folders := memory_folders(location)):
            return _mirror_one(location, memory, folders)
    return []


def _mirror_one(location: Location, memory: Path, folders: list[Path]) -> list[str]:
    with open_mirroring(location, read_memory) as mirroring:
        case = mirroring.assess(memory)
        if case.state in (MirrorState.IGNORED, MirrorState.SKIPPED):
            return []
        if not mirroring.project.mirror_folder.is_dir():
            return [_NO_FOLDER]
        if case.state is MirrorState.NEW and mirroring.asks_first:
            return [f"{case.message(folders)}; run `memory-backlog mirror` to review it"]
        case = mirroring.carry_out(case)
    return [] if case.state is MirrorState.UNCHANGED else [case.message(folders)]


def _catch_up(location: Location) -> list[str]:
    """Shell commands and consolidation change memories with no event, so each session starts with a look."""
    folders = memory_folders(location)
    with open_mirroring(location, read_memory) as mirroring:
        if not mirroring.project.mirror_folder.is_dir():
            return []
        assessed = map(mirroring.assess, memory_files(folders))
        cases = [case if case.state is MirrorState.NEW else mirroring.carry_out(case) for case in assessed]
    lines = [case.message(folders) for case in cases if case.state is MirrorState.UPDATED or case.was_promoted]
    if unmirrored := sum(case.state in UNMIRRORED for case in cases):
        lines.append(f"{counted(unmirrored, 'memory has', 'memories have')} no mirror; run `memory-backlog mirror`")
    if stuck := sum(case.state in FAILURES for case in cases):
        lines.append(f"{counted(stuck, 'memory', 'memories')} could not be mirrored; `memory-backlog mirror` says why")
    return lines
