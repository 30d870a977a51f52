"""What a person decides about an entry, rewrites into its mirror. Nothing here commits, prints or asks a tracker."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from memory_backlog import files, redaction
from memory_backlog.backlog.edits import Edits, Rewrite, one_at_a_time
from memory_backlog.backlog.instructions import instruct
from memory_backlog.config.project import Project
from memory_backlog.errors import Failure, FileError, UsageError, did_you_mean
from memory_backlog.guards.guard import guard_path
from memory_backlog.instruction_files import AGENTS_MD
from memory_backlog.mirror.editing import values_of, with_key, with_values
from memory_backlog.mirror.entry import Entry, Priority, Status, Values, slug_of
from memory_backlog.mirror.folder import Broken, mirror_paths, read_mirror
from memory_backlog.proof.adr_draft import draft_adr
from memory_backlog.proof.block_readers import who_misses_the_block
from memory_backlog.proof.evidence import Basis, Evidence, Proof, ProofState


@dataclass(frozen=True, slots=True)
class Recorded:
    entries: Sequence[Entry]
    """The entries that were decided, as they now are."""
    rewrites: Sequence[Rewrite]
    """Empty if the decision was on record already."""
    remarks: Sequence[str] = ()
    """Warnings for the person who decided."""


def find_entry(project: Project, wanted: str) -> Entry:
    """The entry with this slug, file name or path."""
    paths = {slug_of(path): path for path in mirror_paths(project.root, project.mirror_dir)}
    typed = Path(wanted)
    slug = typed.name.removesuffix(".md")
    folders = typed.parent.resolve(), project.root / typed.parent
    if slug not in paths or not (typed.name == wanted or project.mirror_folder in folders):
        advice = did_you_mean(slug, paths, "`memory-backlog status --offline` lists them")
        raise UsageError(f"{project.mirror_dir} has no mirror {wanted} ({advice})")
    return _read(project, paths[slug])


def promote(project: Project, entry: Entry, ref: str) -> Recorded:
    """Cites `ref`. Proof that does not hold is taken with a warning, since it may be about to be written."""
    ref, remarks = _public(project, _from_root(project.root, ref), "REF")
    return _decide(project, {entry: _citing(entry, ref)}, remarks)


def promote_guard(project: Project, entry: Entry) -> Recorded:
    """Cites the guard that is named after the entry, if it passes its examples."""
    path = guard_path(entry.slug)
    if not os.path.lexists(project.root / path):
        raise Failure(f"there is no guard {path}; `memory-backlog guard new {entry.slug}` starts one")
    values = _citing(entry, path)
    if fault := _fault(Evidence(project.root).proof_of(entry._replace(values=values))):
        raise Failure(f"{fault}; mend the guard, and try it with `memory-backlog guard test {entry.slug}`")
    return _decide(project, {entry: values})


def save_guards(project: Project, entry: Entry, texts: Mapping[str, str], replacing: str) -> Recorded:
    """Writes guards by name, and cites the one named after the entry, whose file has the text `replacing` so far."""
    edits = Edits(project.root)
    for name, text in texts.items():
        edits.replace(guard_path(name), replacing if name == entry.slug else "", text)
    return _decide(project, {entry: _citing(entry, guard_path(entry.slug))}, edits=edits)


def promote_instruction(project: Project, entries: Sequence[Entry], text: str | None = None) -> Recorded:
    """Gives each entry a line in `AGENTS.md`, and cites that line."""
    text, remarks = (None, []) if text is None else _public(project, text, "--text")
    instruct(edits := Edits(project.root), project, entries, text)
    verdicts = {entry: _citing(entry, f"{AGENTS_MD}::{entry.slug}") for entry in entries}
    recorded = _decide(project, verdicts, remarks, edits)
    missed = [f"{path}: {why}" for path, why in who_misses_the_block(Evidence(project.root))]
    return replace(recorded, remarks=[*recorded.remarks, *missed])


def promote_adr(project: Project, entry: Entry, today: date) -> Recorded:
    """Drafts a decision record from the mirror, and cites it."""
    cited, proof = entry.values.promoted_in, Evidence(project.root).proof_of(entry)
    if cited and proof and proof.basis is Basis.RECORD and os.path.exists(project.root / cited):
        raise Failure(f"{entry.slug} already cites {cited}; edit that record")
    with one_at_a_time(project.root):
        path = draft_adr(project.root, entry, project.redaction, today)
    recorded = _decide(project, {entry: _citing(entry, path)})
    remark = f"{path} is a draft; finish it and set its Status to Accepted, or `check` fails"
    record = Rewrite(path, str(project.root / path), None, files.read_text(project.root / path))
    return Recorded(recorded.entries, [record, *recorded.rewrites], [remark])


def decline(project: Project, entries: Sequence[Entry], reason: str) -> Recorded:
    reason, remarks = _public(project, reason, "--reason")
    verdicts = {entry: Values(Status.WONTFIX, entry.values.issue, wontfix_reason=reason) for entry in entries}
    return _decide(project, verdicts, remarks)


def refile(project: Project, entry: Entry) -> Recorded:
    """Takes the verdict back. `issue` stays, which tells the next tick not to apply that issue's verdict again."""
    return _decide(project, {entry: Values(Status.PENDING, entry.values.issue)})


def relapse(project: Project, entry: Entry, today: date) -> Recorded:
    """Notes that a promoted rule was broken again. The note stays until a person's next verdict."""
    if (status := entry.values.status) is not Status.PROMOTED:
        raise Failure(f"{entry.slug} is {status}; only a promoted rule can relapse")
    edits = _setting_key(project, entry, "relapsed", today.isoformat())
    return Recorded([entry], edits.save())


def leave_for_issue(project: Project, entry: Entry, priority: Priority) -> Recorded:
    """A normal priority is written down too, since it shows that a person chose an issue for this rule."""
    refiled = {entry: Values(Status.PENDING, entry.values.issue)} if entry.values.has_verdict or entry.relapsed else {}
    return _decide(project, refiled, edits=_setting_key(project, entry, "priority", priority.name.lower()))


def _decide(
    project: Project, verdicts: Mapping[Entry, Values], remarks: Sequence[str] = (), edits: Edits | None = None
) -> Recorded:
    """Saves all of the verdicts, after the `edits` that they cite, or else nothing."""
    edits = edits or Edits(project.root)
    for entry, values in verdicts.items():
        edits.change(entry.path, partial(_with_verdict, expected=entry.values, values=values))
    rewrites = edits.save()
    entries, evidence = [_read(project, entry.path) for entry in verdicts], Evidence(project.root)
    faults = filter(None, (_fault(evidence.proof_of(entry)) for entry in entries))
    warnings = [f"{fault}, so `check` fails until that is mended" for fault in dict.fromkeys(faults)]
    return Recorded(entries, rewrites, [*remarks, *warnings])


def _with_verdict(text: str, expected: Values, values: Values) -> str:
    """A new verdict is a person's answer to a relapse, so that note goes."""
    if values_of(text) != expected:
        raise FileError("it was changed just now (try again)")
    return with_values(with_key(text, "relapsed", None), values)


def _setting_key(project: Project, entry: Entry, key: str, value: str) -> Edits:
    edits = Edits(project.root)
    edits.change(entry.path, partial(with_key, key=key, value=value))
    return edits


def _read(project: Project, path: str) -> Entry:
    if isinstance(mirror := read_mirror(project.root, path), Broken):
        raise Failure(redaction.redact(mirror.error.at(path), project.redaction))
    return mirror.entry


def _citing(entry: Entry, ref: str) -> Values:
    return Values(Status.PROMOTED, entry.values.issue, ref)


def _fault(proof: Proof | None) -> str | None:
    return proof.detail if proof and proof.state is ProofState.BROKEN else None


def _from_root(root: Path, ref: str) -> str:
    """A shell completes a path from the current folder, but a mirror cites it from the repository's root."""
    typed, colons, test = ref.partition("::")
    if not os.path.isfile(typed) or (os.path.exists(root / typed) and not os.path.isabs(typed)):
        return ref
    file = Path(typed).resolve()
    return f"{file.relative_to(root).as_posix()}{colons}{test}" if file.is_relative_to(root) else ref


def _public(project: Project, typed: str, option: str) -> tuple[str, list[str]]:
    """Typed text, redacted because a tick may commit it with no review, and a remark if that changed it."""
    if not (text := typed.encode(errors="replace").decode().strip()):
        raise UsageError(f"{option} is empty; say what a reader of the mirror should know")
    public = redaction.redact(text, project.redaction)
    return public, [] if public == text else [f"{option} held private text, which was redacted"]
