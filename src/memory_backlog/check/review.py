"""One run of the review gate: which mirrors it looks at, and all that it finds."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from memory_backlog.check.mirrors import Finding, check_mirror, check_proof, check_shared_issues
from memory_backlog.config.project import Project
from memory_backlog.errors import UsageError
from memory_backlog.mirror.folder import Broken, Mirror, is_entry_name, mirror_paths, read_mirror
from memory_backlog.proof.evidence import Evidence

if TYPE_CHECKING:
    from memory_backlog.check.change import Change, Effect


class Review(NamedTuple):
    checked: int
    findings: list[Finding]
    effects: list["Effect"]


def review(project: Project, named: tuple[Path, ...], base: str | None) -> Review:
    in_folder = mirror_paths(project.root, project.mirror_dir)
    chosen = _named_paths(project, named) if named else in_folder
    mirrors = {path: read_mirror(project.root, path) for path in dict.fromkeys([*in_folder, *chosen])}
    change = None
    if base is not None:
        from memory_backlog.check.change import read_change  # running git takes imports that a plain check can spare

        change = read_change(project, base)
    checked = {path for path in chosen if not change or path in change.paths}
    findings = {finding for path in checked for finding in check_mirror(mirrors[path], project)}
    findings.update(finding for finding in check_shared_issues(mirrors.values()) if finding.path in checked)
    findings.update(_proof_findings(project, [mirrors[path] for path in chosen], change))
    failing = {finding.path for finding in findings if finding.severity == "error"}
    effects = change.effects([one.entry for one in mirrors.values() if isinstance(one, Mirror)]) if change else ()
    sound = [effect for effect in effects if f"{project.mirror_dir}/{effect.slug}.md" not in failing]
    return Review(len(checked), sorted(findings), sound)


def _proof_findings(project: Project, mirrors: list[Mirror | Broken], change: "Change | None") -> Iterator[Finding]:
    """A change answers for the proof in the mirrors that it edits, and for any that rests on a file that it edits."""
    evidence = Evidence(project.root, change.paths if change else ())
    for mirror in mirrors:
        proof = evidence.proof_of(mirror.entry) if isinstance(mirror, Mirror) else None
        if (
            isinstance(mirror, Mirror)
            and proof
            and not (change and change.paths.isdisjoint([mirror.path, *proof.paths]))
        ):
            yield from check_proof(mirror, proof)


def _named_paths(project: Project, named: tuple[Path, ...]) -> list[str]:
    """pre-commit passes whatever is staged, so files that are no entries are passed over."""
    if missing := [path for path in named if not os.path.lexists(path)]:
        raise UsageError(f"{missing[0]}: no such file (with no FILE, every mirror is checked)")
    # A folder above the mirror folder means that one, and not the other pages in it.
    named = tuple(project.mirror_folder if path.resolve() in project.mirror_folder.parents else path for path in named)
    files = [file for path in named for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    entries = [file for file in files if is_entry_name(file.name) and file.is_file() and not file.is_symlink()]
    return [Path(os.path.relpath(file.resolve(), project.root)).as_posix() for file in entries]
