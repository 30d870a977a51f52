"""`place`"""

import shlex
from pathlib import Path

from memory_backlog.capture.folders import memory_files
from memory_backlog.capture.memory import read_memory
from memory_backlog.capture.mirroring import State, open_mirroring
from memory_backlog.capture.placements import Placements, load_placements, save_placements
from memory_backlog.capture.placing import find_mentions, strong_placement
from memory_backlog.cli.output import say
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import locate
from memory_backlog.git.objects import literal


def place(folder: Path | None, repos: tuple[Path, ...], undo: Path | None) -> int:
    if undo and not folder:
        return _undo(undo.parent.resolve() / undo.name)
    if undo or not folder or not repos:
        raise UsageError("give a memory folder and at least one repository, or --undo FILE alone")
    roots = list(dict.fromkeys(locate(repo).root for repo in repos))
    placements = load_placements()
    outcomes = [_place(memory, roots, placements) for memory in memory_files([folder.resolve()])]
    counts = {outcome: outcomes.count(outcome) for outcome in ("placed", "waiting", "failed")}
    say(", ".join(f"{count} {outcome}" for outcome, count in counts.items()) + ".")
    if counts["placed"]:
        say("Nothing is committed. `memory-backlog place --undo FILE` takes a placement back for good.")
    if counts["waiting"]:
        say(f"To place one yourself: memory-backlog -C REPO mirror --from {shlex.quote(str(folder.resolve()))} FILE")
    return int(counts["failed"] > 0)


def _place(memory: Path, roots: list[Path], placements: Placements) -> str | None:
    """Returns what the memory counts as in the totals."""
    try:
        text = read_memory(memory)
    except FileError as error:
        say(error.at(memory), "failed ", "red")
        return "failed"
    if not text or placements.get(str(memory), "") is None:
        return None
    mentions = find_mentions("\n".join(text), roots, Path.home().resolve())
    evidence = "; ".join(map(str, mentions)) or "it mentions none of them"
    root = _home_of(memory, roots) or strong_placement(mentions)
    if not root:
        say(f"{memory.name} ({evidence})", "waits  ", "yellow")
        return "waiting"

    with open_mirroring(locate(root)) as mirroring:
        case = mirroring.assess(memory)
        if case.state is State.NEW and mirroring.personal.asks_first:
            say(f'{memory.name} belongs in {root} ({evidence}), and capture is "ask"', "waits  ", "yellow")
            return "waiting"
        case = mirroring.carry_out(case)
    if case.state in (State.CREATED, State.UPDATED):
        placements[str(memory)] = str(root / str(case.mirror))
        save_placements(placements)
        say(f"{memory.name} as {placements[str(memory)]} ({evidence}; {case.redactions})", "placed ", "green")
        return "placed"
    if case.state in (State.UNCHANGED, State.SKIPPED):
        return None
    has_failed = case.state in (State.CONFLICT, State.FAILED)
    say(f"in {root}: {case.message}", *(("failed ", "red") if has_failed else ("waits  ", "yellow")))
    return "failed" if has_failed else "waiting"


def _home_of(memory: Path, roots: list[Path]) -> Path | None:
    """The repository that has already mirrored this memory, whoever decided so."""
    for root in roots:
        with open_mirroring(locate(root), read_only=True) as mirroring:
            if (row := mirroring.ledger.get(str(memory))) and not row.skipped:
                return root
    return None


def _undo(named: Path) -> int:
    placements = load_placements()
    placed = [
        (memory, Path(mirror)) for memory, mirror in placements.items() if mirror and str(named) in (memory, mirror)
    ]
    if not placed:
        raise UsageError(f"{named} is neither a memory that `place` placed nor its mirror")
    memory, mirror = placed[0]
    location = locate(next(folder for folder in mirror.parents if folder.is_dir()))
    git, path = Git(location.root), mirror.relative_to(location.root).as_posix()
    if git.attempt("cat-file", "-e", f"HEAD:{path}") is not None:
        raise Failure(f"{mirror} is committed; decline it with `memory-backlog wontfix`, or remove it with git")
    with open_mirroring(location) as mirroring:
        mirroring.skip(Path(memory))
    save_placements(placements | {memory: None})
    git("rm", "--quiet", "--cached", "--force", "--ignore-unmatch", "--", literal(path))
    mirror.unlink(missing_ok=True)
    say(f"{mirror}; {Path(memory).name} will not be placed again", "removed", "green")
    return 0
