"""Answering Claude Code's events: a file was written, or a session starts."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from memory_backlog.capture.cases import FAILURES, UNMIRRORED, WRITTEN, Case, MirrorState
from memory_backlog.capture.correction import slug_for
from memory_backlog.capture.mirroring import open_mirroring
from memory_backlog.errors import Failure, explain
from memory_backlog.git.locate import Location, find_checkout
from memory_backlog.memories.feedback import read_memory
from memory_backlog.memories.folders import has_mirror_hook, is_memory, memory_folders
from memory_backlog.mirror.entry import slug_of
from memory_backlog.mirror.reading import read_entry
from memory_backlog.redaction import Rules
from memory_backlog.terminal import counted, printable

_NO_FOLDER = "nothing was mirrored, as this checkout has no mirror folder; run `memory-backlog init`"
_OFFER = """\
memory-backlog copied this correction into the repository as the rule {slug}. Offer the user now to make it hold:
- {guard} show what `memory-backlog guard replay {slug}` would have stopped, \
then `memory-backlog promote {slug} --guard`.
- If it is a matter of judgement, an instruction tells every agent: `memory-backlog promote {slug} --instruction`.
Do neither until the user agrees."""
_WITH_DRAFT = "A guard for it is ready: `memory-backlog guard new {slug}` writes {what}. Run that,"
_WITHOUT_DRAFT = """\
If it is about a command, a path or a text, a guard stops it: `memory-backlog guard new {slug}`, fill in the file as \
`memory-backlog guard guide` explains,"""
_PERSONAL_OFFER = """\
memory-backlog: if this correction is about a command, a path or a text, offer the user now a personal guard, which \
stops it in every folder and puts no file in any repository: {how}. Do nothing until the user agrees."""
_PERSONAL_RECIPE = "`memory-backlog guard new {slug} --personal --recipe {recipe}` writes a tested one"
_PERSONAL_DRAFT = "`memory-backlog guard new {slug} --personal` writes one that was drafted from its words"
_PERSONAL_BY_HAND = """\
`memory-backlog guard new {slug} --personal`, fill in the file as `memory-backlog guard guide` explains, then \
`memory-backlog guard test {slug}`"""
_RELAPSE = """\
The rule {slug} is already promoted, yet its memory has changed. If the user had to correct you again, run \
`memory-backlog relapse {slug}`, and if the rule has a guard, add the missed case to that guard's `stops`. \
If the memory was only reworded, do nothing."""


class Telling(NamedTuple):
    """What the hook has to say."""

    to_user: Sequence[str] = ()
    to_model: Sequence[str] = ()


def answer(raw: bytes, is_global: bool = False) -> str:
    """The hook's output: one line of JSON, or nothing."""
    try:
        event = json.loads(raw)
    except ValueError:
        return ""
    if not isinstance(event, dict):
        return ""
    is_start = event.get("hook_event_name") == "SessionStart"
    try:
        if is_global:
            telling = _offer_a_personal_guard(event)
        else:
            telling = _session_starts(event) if is_start else _file_was_written(event)
    except (Failure, OSError) as error:
        telling = Telling([] if is_global else [f"nothing was mirrored: {explain(error)}"])
    output: dict[str, object] = {}
    if telling.to_user:
        output["systemMessage"] = "\n".join(f"memory-backlog: {printable(line)}" for line in telling.to_user)
    if context := "\n".join(telling.to_model):
        name = "SessionStart" if is_start else "PostToolUse"
        output["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": context}
    return json.dumps(output) + "\n" if output else ""


def _offer_a_personal_guard(event: dict[str, object]) -> Telling:
    """What the global hook does in place of mirroring. It writes nothing, and leaves a project's own hook to speak."""
    response = event.get("tool_response")
    is_rewrite = isinstance(response, dict) and response.get("type") == "update"
    if not (path := _markdown_written(event)) or event.get("tool_name") != "Write" or is_rewrite:
        return Telling()
    location = find_checkout(Path(os.environ.get("CLAUDE_PROJECT_DIR") or _folder_of(event)))
    is_ours_to_tell = not has_mirror_hook(location) and is_memory(path.parent.resolve() / path.name, location)
    if not is_ours_to_tell or not read_memory(path):
        return Telling()
    from memory_backlog.memories.personal import personal_draft

    draft = personal_draft(path)
    how = _PERSONAL_RECIPE if draft and draft.recipe else _PERSONAL_DRAFT if draft else _PERSONAL_BY_HAND
    how = how.format(slug=_for_a_shell(slug_for(path.stem)), recipe=draft and draft.recipe)
    return Telling(to_model=[_PERSONAL_OFFER.format(how=how)])


def _markdown_written(event: dict[str, object]) -> Path | None:
    tool_input = event.get("tool_input")
    written = tool_input.get("file_path") if isinstance(tool_input, dict) else None
    if not isinstance(written, str) or not written.endswith(".md") or event.get("tool_name") == "Read":
        return None
    path = _folder_of(event) / written
    return path if os.path.isfile(path) else None


def _file_was_written(event: dict[str, object]) -> Telling:
    if not (path := _markdown_written(event)):
        return Telling()
    memory = path.parent.resolve() / path.name
    starts = [folder.parent.resolve() for folder in path.parents if folder.name == ".claude"]
    for location in _checkouts(event):
        folders = memory_folders(location, starts).paths
        if any(_is_memory_in(folder, memory) for folder in folders):
            return _mirror_one(location, memory, folders)
    return Telling()


def _mirror_one(location: Location, memory: Path, folders: list[Path]) -> Telling:
    with open_mirroring(location, read_memory) as mirroring:
        case = mirroring.assess(memory)
        if case.state in (MirrorState.IGNORED, MirrorState.SKIPPED):
            return Telling()
        if not mirroring.project.mirror_folder.is_dir():
            return Telling([_NO_FOLDER])
        if case.state is MirrorState.NEW and mirroring.asks_first:
            return Telling([f"{case.message(folders)}; run `memory-backlog mirror` to review it"])
        case = mirroring.carry_out(case)
    if case.state is MirrorState.UNCHANGED:
        return Telling()
    return Telling(_report(case, folders), _advice(case, mirroring.project.redaction))


def _session_starts(event: dict[str, object]) -> Telling:
    """Shell commands and editors change memories with no event, so each session starts by catching up."""
    if not (checkouts := _checkouts(event)):
        return Telling()
    with open_mirroring(checkouts[0], read_memory) as mirroring:
        if not mirroring.project.mirror_folder.is_dir():
            return Telling()
        folders = memory_folders(checkouts[0])
        assessed = map(mirroring.assess, folders.memories())
        cases = [case if case.state is MirrorState.NEW else mirroring.carry_out(case) for case in assessed]
    rules = mirroring.project.redaction
    noteworthy = [case for case in cases if case.state in WRITTEN or case.was_promoted]
    lines = [line for case in noteworthy for line in _report(case, folders.paths)]
    if unmirrored := sum(case.state in UNMIRRORED for case in cases):
        lines.append(f"{counted(unmirrored, 'memory has', 'memories have')} no mirror; run `memory-backlog mirror`")
    if stuck := sum(case.state in FAILURES for case in cases):
        lines.append(f"{counted(stuck, 'memory', 'memories')} could not be mirrored; `memory-backlog mirror` says why")
    return Telling(lines, [line for case in cases if case.state in WRITTEN for line in _advice(case, rules)])


def _report(case: Case, folders: list[Path]) -> list[str]:
    return [case.message(folders), *(f"warning: {warning}" for warning in case.warnings)]


def _advice(case: Case, rules: Rules) -> list[str]:
    """What the model should do next about this memory."""
    if case.was_promoted:
        return [_RELAPSE.format(slug=_for_a_shell(slug_of(str(case.mirror))))]
    if case.state is not MirrorState.CREATED:
        return []
    from memory_backlog.drafts.literal import mirror_drafts  # Most events are about a memory that has its mirror.

    entry = read_entry(str(case.mirror), case.text)
    slug, drafts = _for_a_shell(entry.slug), mirror_drafts(entry, rules)
    what = f"the recipe {drafts[0].recipe}" if drafts and drafts[0].recipe else "one that was drafted from its words"
    return [_OFFER.format(slug=slug, guard=(_WITH_DRAFT if drafts else _WITHOUT_DRAFT).format(slug=slug, what=what))]


def _for_a_shell(slug: str) -> str:
    import shlex

    return shlex.quote(printable(slug))


def _folder_of(event: dict[str, object]) -> Path:
    return Path(given if isinstance(given := event.get("cwd"), str) else ".")


def _checkouts(event: dict[str, object]) -> list[Location]:
    """The checkout that the agent is in, then the one that it started in, since it may have wandered out."""
    folders = [_folder_of(event), *map(Path, filter(None, [os.environ.get("CLAUDE_PROJECT_DIR")]))]
    return list(dict.fromkeys(filter(None, map(find_checkout, folders))))


def _is_memory_in(folder: Path, file: Path) -> bool:
    return folder in file.parents and not any(name[0] == "." for name in file.parts[len(folder.parts) :])
