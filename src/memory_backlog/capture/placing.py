"""Sorting a catch-all memory folder into repositories, and taking a placement back."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from memory_backlog import files
from memory_backlog.capture import store
from memory_backlog.capture.cases import FAILURES, WRITTEN, MirrorState
from memory_backlog.capture.correction import Reader
from memory_backlog.capture.mentions import find_mentions, strong_placement
from memory_backlog.capture.mirroring import open_mirroring
from memory_backlog.capture.request import is_committed, remove_mirror
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.git.locate import locate
from memory_backlog.user_folders import state_folder

Placements = dict[str, str | None]

PlacementState = Literal["placed", "waiting", "failed"]


@dataclass(frozen=True, slots=True)
class Placement:
    """What `place` did with one memory."""

    memory: Path
    state: PlacementState
    message: str
    warnings: tuple[str, ...] = ()


def place_all(memories: list[Path], repos: Iterable[Path], read: Reader) -> list[Placement]:
    """First decides where each memory belongs, so that each repository's ledger is then written only once."""
    repositories = dict(map(_root_and_alias, repos))
    placements, settled = load_placements(), _already_mirrored(memories, list(repositories), read)
    undone = {memory for memory, mirror in placements.items() if mirror is None}
    results = []
    evidence_by_root: dict[Path, dict[Path, str]] = {}
    for memory in memories:
        try:
            if str(memory) in undone or not read(memory):
                continue
            mentions = find_mentions(files.read_text(memory), repositories, Path.home())
        except FileError as error:
            results.append(Placement(memory, "failed", error.at(memory)))
            continue
        evidence = "; ".join(map(str, mentions)) or "it mentions none of them"
        if root := settled.get(memory) or strong_placement(mentions):
            evidence_by_root.setdefault(root, {})[memory] = evidence
        else:
            results.append(Placement(memory, "waiting", f"{memory.name} ({evidence})"))
    for root, belonging in evidence_by_root.items():
        try:
            results += _place_in(root, belonging, read, placements)
        finally:
            save_placements(placements)
    return sorted(results, key=lambda placement: placement.memory)


def undo_placement(named: Path, read: Reader) -> tuple[Path, str | None]:
    """`named` is a memory or its mirror. Returns the memory, and the mirror if one was removed."""
    placements = load_placements()
    whole = str(named.parent.resolve() / named.name)
    memories = [memory for memory, mirror in placements.items() if whole in (memory, mirror)]
    memories = memories or [memory for memory in placements if Path(memory).name == str(named)]
    if not memories:
        raise UsageError(f"{named} is neither a memory that `place` placed nor its mirror")
    if len(memories) > 1:
        raise UsageError(f"{named} could be {' or '.join(memories)}; give the whole path")
    memory, mirror = Path(memories[0]), placements[memories[0]]
    if mirror and Path(mirror).parent.is_dir():
        _remove(memory, Path(mirror), read)
    else:
        mirror = None
    save_placements(placements | {str(memory): None})
    return memory, mirror


def _root_and_alias(repo: Path) -> tuple[Path, Path]:
    """A memory may spell the repository's path as the user does, through a link."""
    root = locate(repo).root
    return root, Path(os.path.abspath(repo)) if repo.resolve() == root else root


def _already_mirrored(memories: list[Path], roots: list[Path], read: Reader) -> dict[Path, Path]:
    """A memory stays with the repository that has mirrored it, whoever decided so."""
    settled: dict[Path, Path] = {}
    for root in reversed(roots):
        with open_mirroring(locate(root), read, read_only=True) as mirroring:
            rows = {memory: mirroring.row(memory) for memory in memories}
        settled |= {memory: root for memory, row in rows.items() if row.mirrors and not row.skipped}
    return settled


def _place_in(root: Path, belonging: dict[Path, str], read: Reader, placements: Placements) -> Iterator[Placement]:
    """Mirrors these memories, each given with its evidence, and adds them to `placements`."""
    with open_mirroring(locate(root), read) as mirroring:
        for memory, evidence in belonging.items():
            case = mirroring.assess(memory)
            if case.state is MirrorState.NEW and mirroring.asks_first:
                message = f'{memory.name} belongs in {root} ({evidence}), and capture is "ask"'
                yield Placement(memory, "waiting", message)
                continue
            case = mirroring.carry_out(case)
            if case.state in (*WRITTEN, MirrorState.UNCHANGED):  # a run that was killed may have written it
                placements[str(memory)] = str(root / str(case.mirror))
            if case.state in WRITTEN:
                yield Placement(memory, "placed", f"in {root} ({evidence}): {case.message([])}", case.warnings)
            elif case.state not in (MirrorState.UNCHANGED, MirrorState.SKIPPED):
                state: PlacementState = "failed" if case.state in FAILURES else "waiting"
                yield Placement(memory, state, f"in {root}: {case.message([])}")


def _remove(memory: Path, mirror: Path, read: Reader) -> None:
    location = locate(mirror.parent)
    path = mirror.relative_to(location.root).as_posix()
    if is_committed(location.root, path):
        raise Failure(f"{mirror} is committed; decline it with `memory-backlog wontfix`, or remove it with git")
    with open_mirroring(location, read) as mirroring:
        mirroring.set_row(memory, mirroring.row(memory)._replace(skipped=True))
    remove_mirror(location.root, path)


"""The absolute path of each placed memory's mirror. None once a placement was undone."""


def load_placements() -> Placements:
    return store.load(_placements_file(), "placements", dict, "undo again any placement that comes back")


def save_placements(placements: Placements) -> None:
    store.save(_placements_file(), "placements", placements)


def _placements_file() -> Path:
    return Path(state_folder(), "placements.json")
