"""`mirror`"""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from memory_backlog.agents.claude.memories import memory_files, memory_folders
from memory_backlog.capture.cases import FAILURES, UNMIRRORED, WRITTEN, Case, State
from memory_backlog.capture.memory import is_private_name
from memory_backlog.capture.mirroring import Mirroring, open_mirroring
from memory_backlog.cli.mirror_questions import Interview, terminal_to_ask_on
from memory_backlog.cli.output import say
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import locate
from memory_backlog.mirror.folder import is_entry_name
from memory_backlog.terminal import counted

_DRIFT = FAILURES | UNMIRRORED | {State.CHANGED}
_QUIET = {State.UNCHANGED, State.SKIPPED, State.IGNORED}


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
    memories = list(dict.fromkeys(_named_memory(path, folders) for path in named)) or memory_files(folders)
    assess = partial(Mirroring.assess, is_named=bool(named), slug=slug, force=force)
    terminal = None if yes or check or skip else terminal_to_ask_on(as_json)

    with open_mirroring(location, read_only=check) as mirroring:
        _require_usable(mirroring, memories, slug)
        if skip:
            cases = [mirroring.skip(memory) for memory in memories]
        else:
            holds_back = set(State) if check else {State.NEW} if terminal else set()
            assessed = (assess(mirroring, memory) for memory in memories)
            cases = [case if case.state in holds_back else mirroring.carry_out(case) for case in assessed]

    new = sum(case.state is State.NEW for case in cases)
    interview = Interview(location, assess, terminal, new) if terminal else None
    settled = []
    for case in cases:
        if interview and case.state is State.NEW:
            case = interview.settle(case)
        if named or case.state is not State.IGNORED:
            settled.append(case)
        is_left = interview and interview.has_quit and case.state is State.NEW
        if not as_json and not is_left and (named or case.state not in _QUIET):
            say(case.message(own_folders), "" if case.state in WRITTEN else f"{case.state}:", _colour(case.state))
    if as_json:
        print(json.dumps({"memories": [_as_dict(case, own_folders) for case in settled]}))
    elif not named:
        for line in _closing(settled, folders[0]):
            say(line)
    failing = _DRIFT if check else FAILURES | ({State.IGNORED, State.NEEDS_SLUG} if named else set())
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


def _require_usable(mirroring: Mirroring, memories: list[Path], slug: str | None) -> None:
    if slug and is_private_name(slug, mirroring.rules):
        raise UsageError("redaction would change that slug too; choose another")
    for memory in memories:
        if memory.parent == mirroring.project.mirror_folder:
            raise UsageError(f"{memory.name} is in the mirror folder; name the memory that it came from")


def _named_memory(path: Path, folders: list[Path]) -> Path:
    """A bare file name is looked for in the memory folders first, since that is how messages name a memory."""
    is_bare = len(path.parts) == 1
    candidates = [folder / path for folder in folders if is_bare and (folder / path).is_file()]
    if len(candidates) > 1:
        raise UsageError(f"{path} could be {' or '.join(map(str, candidates))}; give the whole path")
    if not candidates and not path.is_file():
        raise UsageError(f"{path}: no such memory" + (f", here or in {folders[0]}" if is_bare else ""))
    return candidates[0] if candidates else path.parent.resolve() / path.name


def _colour(state: State) -> str:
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
    counts = [f"{count} {state}" for state in State if (count := sum(case.state is state for case in cases))]
    yield f"{counted(len(cases), 'feedback memory', 'feedback memories')}: {', '.join(counts)}."
    if any(case.state in WRITTEN for case in cases):
        yield "Nothing is committed. Read the mirrors, then commit them for review."
