"""`promote`, `wontfix` and `refile`: offline edits of the four values."""

import os
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path

from memory_backlog import redaction
from memory_backlog.cli.output import say
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.config.project import Project
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.git.locate import locate
from memory_backlog.mirror.editing import save_values
from memory_backlog.mirror.entry import Entry, Status, Values, slug_of
from memory_backlog.mirror.folder import Broken, mirror_paths, read_mirror
from memory_backlog.proof.adr import ADR_DIR
from memory_backlog.proof.adr_draft import draft_adr
from memory_backlog.proof.evidence import Evidence, ProofState, cites_own_issue

_NEXT = "Commit and merge that, and the next tick"


def promote(slug: str, ref: str | None, adr: bool) -> int:
    if adr == (ref is not None):
        raise UsageError("give the proof as REF (quote a '#57', which a shell takes for a comment), or use --adr")
    project = _project()
    entry = _find(project, slug)
    values = Values(
        Status.PROMOTED, entry.values.issue, _drafted(project, entry) if ref is None else _cited(project, ref)
    )
    if cites_own_issue(values):
        say(f"{values.promoted_in} is the entry's own issue, which proves nothing; cite the fix", "warning", "yellow")
    _save(project, entry, values)
    say(f"{_NEXT} closes its issue, if one is open.")
    return 0


def wontfix(slugs: tuple[str, ...], reason: str) -> int:
    project = _project()
    reason = _public(project, reason, "--reason")
    for entry in dict.fromkeys([_find(project, slug) for slug in slugs]):  # one typo, and none is changed
        _save(project, entry, Values(Status.WONTFIX, entry.values.issue, wontfix_reason=reason))
    say(f"{_NEXT} closes any open issue.")
    return 0


def refile(slug: str) -> int:
    project = _project()
    entry = _find(project, slug)
    values = Values(Status.PENDING, entry.values.issue)  # the issue says which verdict was taken back
    if values == entry.values:
        say(f"{entry.slug} is pending already.")
        return 0
    _save(project, entry, values)
    say(f"{_NEXT} files a new issue, unless one is open.")
    return 0


def _project() -> Project:
    return load_with_personal_patterns(locate(Path()).root)


def _drafted(project: Project, entry: Entry) -> str:
    cited = entry.values.promoted_in or ""
    if cited.startswith(f"{ADR_DIR}/") and os.path.exists(project.root / cited):
        raise Failure(f"{entry.slug} already cites {cited}; edit that record")
    path = draft_adr(project.root, entry, project.redaction, datetime.now(UTC).date())
    say(f"{path}; finish it and set its Status to Accepted, or `check` fails", "drafted", "green")
    return path


def _cited(project: Project, ref: str) -> str:
    ref = _public(project, _from_root(project.root, ref), "REF")
    if (proof := Evidence(project.root).prove(ref)).state is ProofState.BROKEN:
        say(f"{proof.detail}, so `check` fails until that is mended", "warning", "yellow")
    return ref


def _from_root(root: Path, ref: str) -> str:
    """A shell completes a path from the current folder, and a mirror cites it from the root."""
    typed, colons, test = ref.partition("::")
    if not os.path.isfile(typed) or (os.path.exists(root / typed) and not os.path.isabs(typed)):
        return ref
    file = Path(typed).resolve()
    return f"{file.relative_to(root).as_posix()}{colons}{test}" if file.is_relative_to(root) else ref


def _find(project: Project, wanted: str) -> Entry:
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


def _public(project: Project, text: str, name: str) -> str:
    """A tick commits these values with no review, so they are redacted like the rest of a mirror."""
    if not (text := text.encode(errors="replace").decode().strip()):
        raise UsageError(f"{name} is empty; say what a reader of the mirror should know")
    if (public := redaction.redact(text, project.redaction)) != text:
        say(f"{name} held private text, which was redacted", "note", "yellow")
    return public


def _save(project: Project, entry: Entry, values: Values) -> None:
    try:
        if not save_values(project.root / entry.path, entry.values, values):
            raise FileError("it was changed just now (try again)")
    except FileError as error:
        raise Failure(error.at(entry.path)) from None
    say(entry.path, values.status, "green")
