"""Answering Claude Code's events: a file was written, or a session starts."""

import json
import os
from pathlib import Path

from memory_backlog.capture.folders import memory_files, memory_folders
from memory_backlog.capture.mirroring import State, open_mirroring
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
    if not os.path.isfile(path):
        return []
    folder = path.parent.resolve()
    location = next((location for location in checkouts if folder in memory_folders(location)), None)
    return _mirror_one(location, folder / path.name) if location else []


def _mirror_one(location: Location, path: Path) -> list[str]:
    with open_mirroring(location) as mirroring:
        case = mirroring.assess(path)
        if case.state in (State.IGNORED, State.SKIPPED):
            return []
        if not mirroring.project.mirror_folder.is_dir():
            return [_NO_FOLDER]
        if case.state is State.NEW and mirroring.personal.asks_first:
            return [f"{path.name} has no mirror yet; run `memory-backlog mirror` to review it"]
        case = mirroring.carry_out(case)
        return [] if case.state is State.UNCHANGED else [case.message]


def _catch_up(location: Location) -> list[str]:
    """Shell commands and consolidation change memories with no event, so each session starts with a look."""
    with open_mirroring(location) as mirroring:
        if not mirroring.project.mirror_folder.is_dir():
            return []
        cases = [mirroring.assess(path) for path in memory_files(memory_folders(location))]
        done = [mirroring.carry_out(case) for case in cases if case.state in (State.CHANGED, State.UNCHANGED)]
    lines = [case.message for case in done if case.state is not State.UNCHANGED]
    if unmirrored := sum(case.state in (State.NEW, State.NEEDS_SLUG, State.MISSING) for case in cases):
        lines.append(f"{counted(unmirrored, 'memory has', 'memories have')} no mirror; run `memory-backlog mirror`")
    if stuck := sum(case.state in (State.CONFLICT, State.FAILED) for case in cases):
        lines.append(f"{counted(stuck, 'memory', 'memories')} could not be mirrored; `memory-backlog mirror` says why")
    return lines
