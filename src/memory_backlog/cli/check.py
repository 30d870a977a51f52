"""`check`"""

import json
import os
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from memory_backlog import redaction
from memory_backlog.check.mirrors import Finding, check_mirror, check_proof, check_shared_issues, claimed_proof
from memory_backlog.cli.output import say
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.config.project import Project
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import locate
from memory_backlog.mirror.folder import Broken, Mirror, is_entry_name, mirror_paths, read_mirror
from memory_backlog.terminal import counted, printable

if TYPE_CHECKING:
    from memory_backlog.check.change import Change, Effect


def check(named: tuple[Path, ...], base: str | None, style: str) -> int:
    project = load_with_personal_patterns(locate(Path()).root)
    in_folder = mirror_paths(project.root, project.mirror_dir)
    chosen = _named_paths(project, named) if named else in_folder
    mirrors = {path: read_mirror(project.root, path) for path in dict.fromkeys([*in_folder, *chosen])}
    change = _read_change(project, base)
    checked = {path for path in chosen if not change or path in change.paths}

    findings = {finding for path in checked for finding in check_mirror(mirrors[path], project)}
    findings.update(finding for finding in check_shared_issues(mirrors.values()) if finding.path in checked)
    findings.update(_proof_findings(project, [mirrors[path] for path in chosen], change))
    failing = {finding.path for finding in findings if finding.severity == "error"}
    entries = [mirror.entry for mirror in mirrors.values() if isinstance(mirror, Mirror)]
    effects = [one for one in change.effects(entries) if _path(project, one) not in failing] if change else []

    # Paths and messages can quote a mirror, and this output ends up in public logs.
    public = cache(partial(redaction.redact, rules=project.redaction))
    shown = [one._replace(path=public(one.path), message=public(one.message)) for one in sorted(findings)]
    effects = [one._replace(slug=public(one.slug)) for one in effects]
    if style == "json":
        rows = {"findings": [one._asdict() for one in shown], "effects": [one._asdict() for one in effects]}
        print(json.dumps({"checked": len(checked), **rows}))
    else:
        if style == "github":
            _annotate(shown, effects, project)
        else:
            _show(shown, effects)
        errors = sum(finding.severity == "error" for finding in shown)
        what = counted(len(checked), "changed mirror" if change else "mirror")
        say(f"{what} checked: {counted(errors, 'error')}, {counted(len(shown) - errors, 'warning')}.")
    return int(bool(failing))


def _read_change(project: Project, base: str | None) -> "Change | None":
    if base is None:
        return None
    from memory_backlog.check.change import read_change  # running git takes imports that a plain check can spare

    return read_change(project, base)


def _proof_findings(project: Project, mirrors: list[Mirror | Broken], change: "Change | None") -> Iterator[Finding]:
    """A change answers for the proof in the mirrors that it edits, and for any that rests on a file that it edits."""
    for mirror, proof in claimed_proof(mirrors, project.root, change.paths if change else ()):
        if not change or not change.paths.isdisjoint([mirror.path, *proof.paths]):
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


def _path(project: Project, effect: "Effect") -> str:
    return f"{project.mirror_dir}/{effect.slug}.md"


def _show(findings: list[Finding], effects: list["Effect"]) -> None:
    for finding in findings:
        colour = "red" if finding.severity == "error" else "yellow"
        say(f"{finding.path}:{finding.line}: {finding.message}", f"{finding.severity}:", colour)
    if effects:
        say("Once this is merged, the next tick:")
    for effect in effects:
        say(f"- {effect.slug}: {effect.message}")


def _annotate(findings: list[Finding], effects: list["Effect"], project: Project) -> None:
    notices = [(_path(project, one), 1, "notice", f"Once merged, the next tick {one.message}") for one in effects]
    for path, line, level, message in [*findings, *notices]:
        file = printable(path).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
        print(f"::{level} file={file},line={line}::{printable(message).replace('%', '%25')}")
