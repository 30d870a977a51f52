"""Sorting a catch-all memory folder into repositories, and taking a placement back."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from memory_backlog import files
from memory_backlog.capture.cases import FAILURES, WRITTEN, Case, MirrorState
from memory_backlog.capture.correction import Reader
from memory_backlog.capture.mentions import find_mentions, strong_placement
from memory_backlog.capture.mirroring import open_mirroring
from memory_backlog.capture.placements import load_placements, save_placements
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import locate
from memory_backlog.git.objects import literal

PlacementState = Literal["placed", "waiting", "failed"]


def _root_and_alias(repo: Path) -> tuple[Path, Path]:
    """A memory may spell the path as the user does, through a link."""
    root = locate(repo).root
    return root, Path(os.path.abspath(repo)) if repo.resolve() == root else root


def place_all(memories: list[Path], repos: Iterable[Path], read: Reader) -> Iterator[tuple[PlacementState, str]]:
    repositories = dict(map(_root_and_alias, repos))
    placements, settled = load_placements(), _already_mirrored(memories, list(repositories), read)
    undone = {memory for memory, mirror in placements.items() if mirror is None}
    for memory in memories:
        try:
            if str(memory) in undone or not read(memory):
                continue
            mentions = find_mentions(files.read_text(memory), repositories, Path.home())
        except FileError as error:
            yield "failed", error.at(memory)
            continue
        evidence = "; ".join(map(str, mentions)) or "it mentions none of them"
        if not (root := settled.get(memory) or strong_placement(mentions)):
            yield "waiting", f"{memory.name} ({evidence})"
            continue
        case = _mirror(memory, root, read)
        if case.state in WRITTEN:
            placements[str(memory)] = str(root / str(case.mirror))
            save_placements(placements)
            yield "placed", f"in {root} ({evidence}): {case.message([])}"
        elif case.state is MirrorState.NEW:
            yield "waiting", f'{memory.name} belongs in {root} ({evidence}), and capture is "ask"'
        elif case.state not in (MirrorState.UNCHANGED, MirrorState.SKIPPED):
            yield "failed" if case.state in FAILURES else "waiting", f"in {root}: {case.message([])}"


def _already_mirrored(memories: list[Path], roots: list[Path], read: Reader) -> dict[Path, Path]:
    """A memory stays with the repository that has mirrored it, whoever decided so."""
    settled: dict[Path, Path] = {}
    for root in reversed(roots):
        with open_mirroring(locate(root), read, read_only=True) as mirroring:
            settled |= dict.fromkeys(filter(mirroring.has_mirrored, memories), root)
    return settled


def _mirror(memory: Path, root: Path, read: Reader) -> Case:
    with open_mirroring(locate(root), read) as mirroring:
        case = mirroring.assess(memory)
        return case if case.state is MirrorState.NEW and mirroring.asks_first else mirroring.carry_out(case)


def undo_placement(named: Path, read: Reader) -> Iterator[str]:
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
        yield f"removed {mirror}"
    save_placements(placements | {str(memory): None})
    yield f"{memory.name} will not be placed again."


def _remove(memory: Path, mirror: Path, read: Reader) -> None:
    location = locate(mirror.parent)
    git, path = Git(location.root), mirror.relative_to(location.root).as_posix()
    if git.attempt("cat-file", "-e", f"HEAD:{path}") is not None:
        raise Failure(f"{mirror} is committed; decline it with `memory-backlog wontfix`, or remove it with git")
    with open_mirroring(location, read) as mirroring:
        mirroring.skip(memory)
    git("rm", "--quiet", "--cached", "--force", "--ignore-unmatch", "--", literal(path))
    mirror.unlink(missing_ok=True)
