"""A person's verdict on an entry, written into its mirror. Nothing here commits, prints or asks a tracker."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from pathlib import Path

from memory_backlog import redaction
from memory_backlog.config.project import Project
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.mirror.editing import save_values
from memory_backlog.mirror.entry import Entry, Status, Values, slug_of
from memory_backlog.mirror.folder import Broken, mirror_paths, read_mirror
from memory_backlog.proof.adr import ADR_DIR
from memory_backlog.proof.adr_draft import draft_adr
from memory_backlog.proof.evidence import Evidence, ProofState, cites_own_issue


@dataclass(frozen=True, slots=True)
class Recorded:
    entries: Sequence[Entry]
    """As they now are."""
    remarks: Sequence[str] = ()


def promote(project: Project, entry: Entry, ref: str) -> Recorded:
    ref, remarks = _public(project, _from_root(project.root, ref), "REF")
    values = Values(Status.PROMOTED, entry.values.issue, ref)
    if (proof := Evidence(project.root).prove(ref)).state is ProofState.BROKEN:
        remarks.append(f"{proof.detail}, so `check` fails until that is mended")
    if cites_own_issue(values):
        remarks.append(f"{ref} is the entry's own issue, which proves nothing; cite the fix")
    return Recorded([_save(project, entry, values)], remarks)


def promote_adr(project: Project, entry: Entry, today: date) -> Recorded:
    cited = entry.values.promoted_in or ""
    if cited.startswith(f"{ADR_DIR}/") and os.path.exists(project.root / cited):
        raise Failure(f"{entry.slug} already cites {cited}; edit that record")
    path = draft_adr(project.root, entry, project.redaction, today)
    remark = f"{path} is a draft; finish it and set its Status to Accepted, or `check` fails"
    return Recorded([_save(project, entry, Values(Status.PROMOTED, entry.values.issue, path))], [remark])


def decline(project: Project, entries: Sequence[Entry], reason: str) -> Recorded:
    reason, remarks = _public(project, reason, "--reason")
    declined = [_save(project, one, Values(Status.WONTFIX, one.values.issue, None, reason)) for one in entries]
    return Recorded(declined, remarks)


def refile(project: Project, entry: Entry) -> Recorded:
    """Keeps `issue`, which tells the next tick which verdict was taken back."""
    return Recorded([_save(project, entry, Values(Status.PENDING, entry.values.issue))])


def _from_root(root: Path, ref: str) -> str:
    """A shell completes a path from the current folder, and a mirror cites it from the root."""
    typed, colons, test = ref.partition("::")
    if not os.path.isfile(typed) or (os.path.exists(root / typed) and not os.path.isabs(typed)):
        return ref
    file = Path(typed).resolve()
    return f"{file.relative_to(root).as_posix()}{colons}{test}" if file.is_relative_to(root) else ref


def find_entry(project: Project, wanted: str) -> Entry:
    """By slug, by file name, or by path."""
    paths = {slug_of(path): path for path in mirror_paths(project.root, project.mirror_dir)}
    typed = Path(wanted)
    slug = typed.name.removesuffix(".md")
    is_in_folder = typed.name == wanted or project.mirror_folder in (
        typed.parent.resolve(),
        project.root / typed.parent,
    )
    if slug not in paths or not is_in_folder:
        nearest = get_close_matches(slug, paths, n=1) or [known for known in paths if slug in known]
        advice = f"did you mean {nearest[0]}?" if nearest else "`memory-backlog status --offline` lists them"
        raise UsageError(f"{project.mirror_dir} has no mirror {wanted} ({advice})")
    mirror = read_mirror(project.root, paths[slug])
    if isinstance(mirror, Broken):
        raise Failure(redaction.redact(mirror.error.at(mirror.path), project.redaction))
    return mirror.entry


def _public(project: Project, text: str, name: str) -> tuple[str, list[str]]:
    """A tick commits these values with no review, so they are redacted like the rest of a mirror."""
    if not (text := text.encode(errors="replace").decode().strip()):
        raise UsageError(f"{name} is empty; say what a reader of the mirror should know")
    public = redaction.redact(text, project.redaction)
    return public, [] if public == text else [f"{name} held private text, which was redacted"]


def _save(project: Project, entry: Entry, values: Values) -> Entry:
    try:
        if not save_values(project.root / entry.path, entry.values, values):
            raise FileError("it was changed just now (try again)")
    except FileError as error:
        raise Failure(error.at(entry.path)) from None
    return entry._replace(values=values)
