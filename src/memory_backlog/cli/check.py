"""`check`"""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from memory_backlog import redaction
from memory_backlog.check.findings import Finding
from memory_backlog.check.forecast import Effect
from memory_backlog.check.review import Scope, review
from memory_backlog.cli.options import FILE
from memory_backlog.cli.output import progress_bar, say
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.git.locate import locate
from memory_backlog.terminal import counted, printable


@click.command()
@click.argument("named", metavar="[FILE]...", nargs=-1, type=FILE)
@click.option(
    "--base", metavar="REF", help="Check what this branch changes since REF, and say what merging it will do."
)
@click.option("--staged", is_flag=True, help="Check what is staged for the next commit.")
@click.option("--message", metavar="FILE", type=FILE, help="Check the commit message in FILE against the guards.")
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text", help="How to print.")
def check(style: str, **chosen: Any) -> int:
    """With no option it checks every mirror, or each FILE, and runs the guards' examples. With --base, --staged or
    --message it also fails a change that breaks a guard. It exits 1 on an error, and 0 if there are only warnings.
    """
    scope = Scope(**chosen)
    project = load_with_personal_patterns(locate(Path()).root)
    with progress_bar("Checking") as advance:
        checked, findings, effects = review(project, scope, advance)
    errors = sum(finding.severity == "error" for finding in findings)

    # Paths and messages can quote a mirror, and this output ends up in public logs.
    public = cache(partial(redaction.redact, rules=project.redaction))
    findings = [one._replace(path=public(one.path), message=public(one.message)) for one in findings]
    effects = [one._replace(slug=public(one.slug)) for one in effects]
    if style == "json":
        import json

        rows = {"findings": [one._asdict() for one in findings], "effects": [one._asdict() for one in effects]}
        print(json.dumps({"checked": checked, **rows}))
    else:
        if style == "github":
            _annotate(findings, effects, project.mirror_dir)
        else:
            _show(findings, effects)
        mirrors = counted(checked, "changed mirror" if scope.is_change else "mirror")
        totals = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
        say(f"{mirrors if scope.has_mirrors else 'Commit message'} checked: {totals}.")
    return int(bool(errors))


def _show(findings: Sequence[Finding], effects: Sequence[Effect]) -> None:
    """Each finding has the form that compilers use, so that an editor can jump to it."""
    for finding in findings:
        colour = "red" if finding.severity == "error" else "yellow"
        say(finding.message, f"{printable(finding.path)}:{finding.line}: {finding.severity}:", colour)
    if effects:
        say("Once this is merged, the next tick:")
    for effect in effects:
        say(f"- {effect.slug}: {effect.message}")


def _annotate(findings: Sequence[Finding], effects: Sequence[Effect], mirror_dir: str) -> None:
    """Prints GitHub Actions' workflow commands, escaped so that no name or message can start another one."""
    notices = [
        (f"{mirror_dir}/{one.slug}.md", 1, "notice", f"Once merged, the next tick {one.message}") for one in effects
    ]
    for path, line, level, message in [*findings, *notices]:
        file = printable(path).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
        print(f"::{level} file={file},line={line}::{printable(message).replace('%', '%25')}")
