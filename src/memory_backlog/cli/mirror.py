"""`mirror`"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from memory_backlog.capture.folders import memory_files, memory_folders
from memory_backlog.capture.memory import is_private_name
from memory_backlog.capture.mirroring import Case, State, open_mirroring
from memory_backlog.cli.output import say
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import Location, locate
from memory_backlog.mirror.folder import is_entry_name
from memory_backlog.terminal import counted

_FAILURES = {State.CONFLICT, State.FAILED}
_DRIFT = _FAILURES | {State.NEW, State.CHANGED, State.MISSING, State.NEEDS_SLUG}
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
    location = locate(Path())
    _require_sense(location, len(named), check, force, slug, skip)
    folders = [folder.resolve()] if folder else memory_folders(location)
    memories = [_named_memory(path, folders) for path in named] or memory_files(folders)
    asks = not (yes or check or as_json or skip) and sys.stdin.isatty() and sys.stdout.isatty()

    def settle(memory: Path) -> Case:
        with open_mirroring(location, read_only=True) as mirroring:
            shown = mirroring.assess(memory, is_named=bool(named), slug=slug, force=force)
        answer = "s" if skip else _ask(shown) if asks and shown.state is State.NEW else "a"
        if check or answer == "l":
            return shown
        # The lock is taken only now, so that no hook waits while a person reads.
        with open_mirroring(location) as mirroring:
            if answer == "s":
                return mirroring.skip(memory)
            case = mirroring.assess(memory, is_named=bool(named), slug=slug, force=force)
            return case if asks and case.text != shown.text else mirroring.carry_out(case)

    cases = []
    for case in map(settle, memories):
        if named or case.state is not State.IGNORED:
            cases.append(case)
        if not as_json and (named or case.state not in _QUIET):
            say(
                case.message,
                f"{case.state:10}",
                "red" if case.state in _FAILURES else "yellow" if case.state in _DRIFT else "green",
            )
    if as_json:
        print(json.dumps({"memories": list(map(_as_dict, cases))}))
    elif not named:
        for line in _closing(cases, folders[0]):
            say(line)
    failing = _DRIFT if check else _FAILURES | ({State.IGNORED, State.NEEDS_SLUG} if named else set())
    return int(any(case.state in failing for case in cases))


def _require_sense(location: Location, files: int, check: bool, force: bool, slug: str | None, skip: bool) -> None:
    if (force or skip) and not files:
        raise UsageError("--force and --skip need the FILE that they are about")
    if skip and (force or check or slug is not None):
        raise UsageError("--skip goes with none of --force, --as and --check")
    if slug is None:
        return
    if files != 1:
        raise UsageError("--as needs exactly one FILE")
    with open_mirroring(location, read_only=True) as mirroring:
        if not re.fullmatch(r"\w[\w.-]{0,150}(?<!\.md)", slug) or not is_entry_name(f"{slug}.md"):
            raise UsageError("--as takes a slug of letters, digits and dashes, such as feedback-small-batches")
        if is_private_name(slug, mirroring.rules):
            raise UsageError("redaction would change that slug too; choose another")


def _named_memory(path: Path, folders: list[Path]) -> Path:
    """A bare file name is looked for in the memory folders, since that is how messages name a memory."""
    candidates = [path] if path.is_file() else [folder / path for folder in folders if (folder / path).is_file()]
    if not candidates:
        raise UsageError(f"{path}: no such memory, here or in {folders[0]}")
    if len(candidates) > 1:
        raise UsageError(f"{path} could be {' or '.join(map(str, candidates))}; give the whole path")
    return candidates[0].parent.resolve() / path.name


def _ask(case: Case) -> str:
    say()
    say(f"{case.mirror} ({case.redactions})", "New mirror", "cyan")
    for line in case.text.rstrip().split("\n"):
        say(f"  | {line}")
    say("Read it for names, quotations and business facts, which no pattern finds.")
    answers = click.Choice(["a", "s", "l", "accept", "skip", "later"], case_sensitive=False)
    return str(click.prompt("[a]ccept, [s]kip for good, or [l]ater?", type=answers, default="l", show_choices=False))[0]


def _as_dict(case: Case) -> dict[str, object]:
    return {
        "memory": str(case.memory),
        "state": case.state,
        "mirror": case.mirror,
        "redacted": list(case.redacted),
        "message": case.message,
    }


def _closing(cases: list[Case], folder: Path) -> Iterator[str]:
    if not cases:
        yield f"No feedback memories in {folder} (--from DIR reads another folder)."
        return
    counts = [f"{count} {state}" for state in State if (count := sum(case.state is state for case in cases))]
    yield f"{counted(len(cases), 'feedback memory', 'feedback memories')}: {', '.join(counts)}."
    if any(case.state in (State.CREATED, State.UPDATED) for case in cases):
        yield "Nothing is committed. Read the mirrors, then commit them for review."
