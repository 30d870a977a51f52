"""`add`"""

import os
from datetime import UTC, datetime
from pathlib import Path

import click

from memory_backlog.capture.adding import add_correction
from memory_backlog.cli.output import say
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.git.locate import locate
from memory_backlog.terminal import printable


def add(text: str, why: str, slug: str | None) -> int:
    """Standard output holds the path alone, so that a script can use it."""
    project = load_with_personal_patterns(locate(Path()).root)
    path, remarks = add_correction(project, text, why, slug, datetime.now(UTC).date())
    say(os.path.relpath(project.root / path))
    for remark in remarks:
        click.echo(f"warning: {printable(remark)}", err=True)
    return 0
