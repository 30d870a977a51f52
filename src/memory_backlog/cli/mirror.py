"""`mirror`"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from memory_backlog.agents.claude.feedback import read_memory
from memory_backlog.agents.claude.memories import memory_files, memory_folders
from memory_backlog.capture.cases import FAILURES, UNMIRRORED, WRITTEN, Case, MirrorState
from memory_backlog.capture.request import MirrorRequest, named_memory
from memory_backlog.cli.mirror_questions import Interview, terminal_to_ask_on
from memory_backlog.cli.output import say
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import locate
from memory_backlog.mirror.folder import is_entry_name
from memory_backlog.terminal import counted

_DRIFT = FAILURES | UNMIRRORED | {MirrorState.CHANGED}
_QUIET = {MirrorState.UNCHANGED, MirrorState.SKIPPED, MirrorState.IGNORED}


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
    own_folders = memory_folders(location)
    folders = [folder.resolve()] if folder else own_folders
    memories = list(dict.fromkeys(named_memory(path, folders) for path in named)) or memory_files(folders)
    request = MirrorRequest(location, read_memory, bool(named), slug, force)
    terminal = None if yes or check or skip else terminal_to_ask_on(as_json)
    cases = request.skip(memories) if skip else request.run(memories, {MirrorState.NEW} if terminal else (), check)
    new = sum(case.state is MirrorState.NEW for case in cases)
    interview = Interview(request, terminal, new) if terminal else None
    settled = []
    for case in cases:
        if interview and case.state is MirrorState.NEW:
            case = interview.settle(case)
        if named or case.state is not MirrorState.IGNORED:
            settled.append(case)
        is_left = interview and interview.has_quit and case.state is MirrorState.NEW
        if not as_json and not is_left and (named or case.state not in _QUIET):
            say(case.message(own_folders), "" if case.state in WRITTEN else f"{case.state}:", _colour(case.state))
    if as_json:
        print(json.dumps({"memories": [_as_dict(case, own_folders) for case in settled]}))
    elif not named:
        for line in _closing(settled, folders[0]):
            say(line)
    failing = _DRIFT if check else FAILURES | ({MirrorState.IGNORED, MirrorState.NEEDS_SLUG} if named else set())
    return int(any(case.state in failing for case in settled))


def _require_sensible_flags(files: int, check: bool, force: bool, slug: str | None, skip: bool) -> None:
    if (force or skip) and not files:
        raise UsageError("--force and --skip need the FILE that they are about")
    if skip and (force or check or slug is not None):
        raise UsageError("--skip goes with none of --force, --as and --check")
    if slug is not None and files != 1:
        raise UsageError("--as needs exactly one FILE")
    if slug is not None and not (re.fullmatch(r"\w[\w.-]{0,150}(?<!\.md)", slug) and is_entry_name(f"{slug}.md")):
        raise UsageError("--as takes a slug of letters, digits and dashes, such as feedback-small-batches")


def _colour(state: MirrorState) -> str:
    return "red" if state in FAILURES else "yellow" if state in _DRIFT else "green"


def _as_dict(case: Case, folders: list[Path]) -> dict[str, object]:
    return {
        "memory": str(case.memory),
        "state": case.state,
        "mirror": case.mirror,
        "redacted": list(case.redacted),
        "message": case.message(folders),
    }


def _closing(cases: list[Case], folder: Path) -> Iterator[str]:
    if not cases:
        yield f"No feedback memories in {folder} (--from DIR reads another folder)."
        return
    counts = [f"{count} {state}" for state in MirrorState if (count := sum(case.state is state for case in cases))]
    yield f"{counted(len(cases), 'feedback memory', 'feedback memories')}: {', '.join(counts)}."
    if any(case.state in WRITTEN for case in cases):
        yield "Nothing is committed. Read the mirrors, then commit them for review."
