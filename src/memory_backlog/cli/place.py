"""`place`"""

import shlex
from collections import Counter
from pathlib import Path

import click

from memory_backlog.capture.placing import PlacementState, place_all, undo_placement
from memory_backlog.cli.options import FILE, FOLDER
from memory_backlog.cli.output import say
from memory_backlog.errors import UsageError
from memory_backlog.memories.feedback import read_memory
from memory_backlog.memories.folders import memory_files

_COLOURS: dict[PlacementState, str] = {"placed": "green", "waiting": "yellow", "failed": "red"}


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER, required=False)
@click.argument("repos", metavar="REPO...", type=FOLDER, nargs=-1)
@click.option("--undo", type=FILE, metavar="FILE", help="Remove a placed mirror, and never place its memory again.")
def place(folder: Path | None, repos: tuple[Path, ...], undo: Path | None) -> int:
    if undo and not folder:
        memory, removed = undo_placement(undo, read_memory)
        if removed:
            say(removed, "removed", "green")
        say(f"{memory.name} will not be placed again.")
        return 0
    if undo or not folder or not repos:
        raise UsageError("give a memory folder and at least one repository, or --undo FILE alone")
    folder = folder.resolve()
    counts: Counter[PlacementState] = Counter()
    for placement in place_all(memory_files([folder]), repos, read_memory):
        counts[placement.state] += 1
        say(placement.message, f"{placement.state:7}", _COLOURS[placement.state])
        for warning in placement.warnings:
            say(warning, "warning", "yellow")
    if not counts:
        say(f"Nothing to place: {folder} has no feedback memory that is new or changed.")
        return 0
    say(", ".join(f"{counts[state]} {state}" for state in _COLOURS) + ".")
    if counts["placed"]:
        say("Nothing is committed. `memory-backlog place --undo FILE` takes a placement back for good.")
    if counts["waiting"]:
        say(f"To place one yourself: memory-backlog -C REPO mirror --from {shlex.quote(str(folder))} FILE")
    return int(counts["failed"] > 0)
