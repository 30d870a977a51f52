"""`check`"""

import json
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from memory_backlog import redaction
from memory_backlog.check.mirrors import Finding
from memory_backlog.check.review import review
from memory_backlog.cli.output import say
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.config.project import Project
from memory_backlog.git.locate import locate
from memory_backlog.terminal import counted, printable

if TYPE_CHECKING:
    from memory_backlog.check.change import Effect


def check(named: tuple[Path, ...], base: str | None, style: str) -> int:
    project = load_with_personal_patterns(locate(Path()).root)
    checked, findings, effects = review(project, named, base)
    # Paths and messages can quote a mirror, and this output ends up in public logs.
    public = cache(partial(redaction.redact, rules=project.redaction))
    shown = [one._replace(path=public(one.path), message=public(one.message)) for one in findings]
    effects = [one._replace(slug=public(one.slug)) for one in effects]
    if style == "json":
        rows = {"findings": [one._asdict() for one in shown], "effects": [one._asdict() for one in effects]}
        print(json.dumps({"checked": checked, **rows}))
    else:
        if style == "github":
            _annotate(shown, effects, project)
        else:
            _show(shown, effects)
        errors = sum(finding.severity == "error" for finding in shown)
        what = counted(checked, "changed mirror" if base else "mirror")
        say(f"{what} checked: {counted(errors, 'error')}, {counted(len(shown) - errors, 'warning')}.")
    return int(any(finding.severity == "error" for finding in findings))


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
