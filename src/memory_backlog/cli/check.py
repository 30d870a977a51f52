"""`check`"""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from memory_backlog import redaction
from memory_backlog.cli.output import say
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import locate
from memory_backlog.mirror.entry import Status
from memory_backlog.mirror.folder import Broken, Mirror, is_entry_name, mirror_paths, read_mirror
from memory_backlog.project import Project, load_project
from memory_backlog.review.evidence import Evidence
from memory_backlog.review.gate import Finding, check_mirror, check_proof, check_shared_issues
from memory_backlog.terminal import counted, printable

if TYPE_CHECKING:
    from memory_backlog.review.change import Change, Effect


def check(named: tuple[Path, ...], base: str | None, style: str) -> int:
    project = load_project(locate(Path()).root)
    in_folder = mirror_paths(project.root, project.mirror_dir)
    chosen = _named_paths(project, named) if named else in_folder
    mirrors = {path: read_mirror(project.root, path) for path in dict.fromkeys([*in_folder, *chosen])}
    change = None
    if base is not None:
        from memory_backlog.review.change import read_change  # git is started only when it is needed

        change = read_change(project, base)
    checked = {path for path in chosen if not change or path in change.paths}

    findings = sorted(set(_findings(project, mirrors, chosen, checked, change)))
    failing = {finding.path for finding in findings if finding.severity == "error"}
    entries = [mirror.entry for mirror in mirrors.values() if isinstance(mirror, Mirror)]
    effects = list(change.effects(entries)) if change else []
    effects = [effect for effect in effects if f"{project.mirror_dir}/{effect.slug}.md" not in failing]
    findings = [finding._replace(path=redaction.redact(finding.path, project.redaction)) for finding in findings]

    if style == "json":
        rows = [{"slug": e.slug, "action": e.action, "issue": e.issue, "message": e.message} for e in effects]
        print(json.dumps({"checked": len(checked), "findings": [f._asdict() for f in findings], "effects": rows}))
    else:
        (_annotate if style == "github" else _show)(findings, effects, project)
        errors = sum(finding.severity == "error" for finding in findings)
        what = counted(len(checked), "changed mirror" if change else "mirror")
        say(f"{what} checked: {counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}.")
    return int(bool(failing))


def _findings(
    project: Project, mirrors: dict[str, Mirror | Broken], chosen: list[str], checked: set[str], change: "Change | None"
) -> Iterator[Finding]:
    readable = {path: mirror for path, mirror in mirrors.items() if isinstance(mirror, Mirror)}
    yield from (finding for finding in check_shared_issues(readable.values()) if finding.path in checked)
    evidence = Evidence(project.root, change.paths if change else ())
    for path in chosen:
        if path in checked:
            yield from check_mirror(mirrors[path], project)
        values = readable[path].entry.values if path in readable else None
        if values and values.status is Status.PROMOTED and values.promoted_in:
            proof = evidence.prove(values.promoted_in)
            if path in checked or (change and any(map(change.touches, proof.paths))):
                yield from check_proof(readable[path], proof)


def _named_paths(project: Project, named: tuple[Path, ...]) -> list[str]:
    for path in named:
        if not path.is_file():
            raise UsageError(f"{path}: no such file (with no FILE, every mirror is checked)")
    absolute = [path.parent.resolve() / path.name for path in named if is_entry_name(path.name)]
    return [Path(os.path.relpath(path, project.root)).as_posix() for path in absolute]


def _show(findings: list[Finding], effects: list["Effect"], _project: Project) -> None:
    for finding in findings:
        colour = "red" if finding.severity == "error" else "yellow"
        say(f"{finding.path}:{finding.line}: {finding.message}", f"{finding.severity}:", colour)
    if effects:
        say("Once this is merged, the next tick:")
    for effect in effects:
        say(f"  {effect.slug}: {effect.message}")


def _annotate(findings: list[Finding], effects: list["Effect"], project: Project) -> None:
    rows: list[tuple[str, str, int, str]] = [(f.severity, f.path, f.line, f.message) for f in findings]
    rows += [
        ("notice", f"{project.mirror_dir}/{e.slug}.md", 1, f"Once merged, the next tick {e.message}") for e in effects
    ]
    for level, path, line, message in rows:
        file = printable(path).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
        print(f"::{level} file={file},line={line}::{printable(message).replace('%', '%25')}")
