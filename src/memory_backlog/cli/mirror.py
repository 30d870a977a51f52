"""`mirror`"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import click

from memory_backlog.capture.approval import Approval
from memory_backlog.capture.cases import FAILURES, UNMIRRORED, WRITTEN, Case, MirrorState
from memory_backlog.capture.request import MirrorRequest, named_memory
from memory_backlog.cli.keyboard import stream_to_ask_on
from memory_backlog.cli.options import FILE, FOLDER, json_option
from memory_backlog.cli.output import say
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import locate
from memory_backlog.memories.feedback import read_memory
from memory_backlog.memories.folders import memory_files, memory_folders
from memory_backlog.terminal import counted

_DRIFT = FAILURES | UNMIRRORED | {MirrorState.CHANGED}
_QUIET = {MirrorState.UNCHANGED, MirrorState.SKIPPED, MirrorState.IGNORED}
_DIFFERENCE_LINES = 40


@click.command()
@click.argument("named", metavar="[FILE]...", nargs=-1, type=FILE)
@click.option("--from", "folder", type=FOLDER, metavar="DIR", help="Read this folder, not the project's own.")
@click.option("--yes", is_flag=True, help="Accept every new mirror without asking.")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if mirrors and memories differ.")
@click.option("--force", is_flag=True, help="Overwrite the text of FILE's mirror, whoever wrote it.")
@click.option("--as", "slug", metavar="SLUG", help="Mirror FILE under this name.")
@click.option("--skip", is_flag=True, help="Never mirror FILE, and remove its mirror if that is new and unedited.")
@json_option
def mirror(
    named: tuple[Path, ...],
    folder: Path | None,
    yes: bool,
    check: bool,
    force: bool,
    slug: str | None,
    skip: bool,
    as_json: bool,
) -> int:
    _require_sensible_flags(len(named), check, force, slug, skip)
    location = locate(Path())
    own = memory_folders(location)
    folders, memories = (
        ([folder.resolve()], memory_files([folder.resolve()])) if folder else (own.paths, own.memories())
    )
    chosen = list(dict.fromkeys(named_memory(path, folders, memories) for path in named))
    request = MirrorRequest(location, read_memory, chosen or memories, bool(named), slug, force)
    stream = None if yes or check or skip else stream_to_ask_on(as_json)
    cases = request.check() if check else request.skip() if skip else request.mirror(holds_back_new=bool(stream))
    cases, interruption = _ask(request, cases, stream) if stream else (cases, 0)

    cases = [case for case in cases if named or case.state is not MirrorState.IGNORED]
    if as_json:
        print(json.dumps({"memories": [_as_dict(case, own.paths) for case in cases]}))
    else:
        quiet = _QUIET | ({MirrorState.NEW, MirrorState.CREATED} if stream else set())  # those were on the screen
        for case in cases:
            if named or case.state not in quiet or (case.warnings and case.state in WRITTEN):
                _show(case, own.paths, is_named=bool(named))
        for line in () if named else _closing(cases, folders[0]):
            say(line)
    failing = _DRIFT if check else FAILURES | ({MirrorState.IGNORED, MirrorState.NEEDS_SLUG} if named else set())
    return interruption or int(any(case.state in failing for case in cases))


def _require_sensible_flags(files: int, check: bool, force: bool, slug: str | None, skip: bool) -> None:
    if (force or skip) and not files:
        raise UsageError("--force and --skip need the FILE that they are about")
    if skip and (force or check or slug is not None):
        raise UsageError("--skip goes with none of --force, --as and --check")
    if slug is not None and files != 1:
        raise UsageError("--as needs exactly one FILE")


def _ask(request: MirrorRequest, cases: list[Case], stream: TextIO) -> tuple[list[Case], int]:
    """The cases once a person has answered for the new ones, and the exit status if they were interrupted."""
    from memory_backlog.cli.cards import converse  # rich is slow to import
    from memory_backlog.cli.mirror_questions import ask_about_mirrors

    approval = Approval(request, [case for case in cases if case.state is MirrorState.NEW])
    interruption = converse(stream, lambda screen: ask_about_mirrors(approval, screen)) if approval.waiting else 0
    answered = {case.memory: case for case in approval.answered}
    return [answered.get(case.memory, case) for case in cases], interruption


def _show(case: Case, folders: list[Path], is_named: bool) -> None:
    colour = "red" if case.state in FAILURES else "yellow" if case.state in _DRIFT else "green"
    say(case.message(folders), "" if case.state in WRITTEN else f"{case.state}:", colour)
    for warning in case.warnings:
        say(warning, "  warning:", "yellow")
    if case.state is MirrorState.CONFLICT:
        lines = case.difference()
        shown = lines if is_named else lines[:_DIFFERENCE_LINES]
        for line in shown:
            say(f"  {line}")
        if len(shown) < len(lines):
            say(f"  and {counted(len(lines) - len(shown), 'more line')}")


def _as_dict(case: Case, folders: list[Path]) -> dict[str, object]:
    return {
        "memory": str(case.memory),
        "state": case.state,
        "mirror": case.mirror,
        "redacted": list(case.redacted),
        "message": "; warning: ".join([case.message(folders), *case.warnings]),
    }


def _closing(cases: list[Case], folder: Path) -> Iterator[str]:
    if not cases:
        yield f"No feedback memories in {folder} (--from DIR reads another folder)."
        return
    counts = [f"{count} {state}" for state in MirrorState if (count := sum(case.state is state for case in cases))]
    yield f"{counted(len(cases), 'feedback memory', 'feedback memories')}: {', '.join(counts)}."
    if any(case.state is MirrorState.NEW for case in cases):
        yield "The new ones have no mirror yet. `memory-backlog mirror` asks about them."
    if any(case.state in WRITTEN for case in cases):
        yield "Nothing is committed. Read the mirrors, then run `memory-backlog triage`."
