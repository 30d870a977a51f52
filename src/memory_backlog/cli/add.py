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


@click.command()
@click.argument("text")
@click.option("--why", default="", metavar="TEXT", help="The reason for the rule, or what went wrong without it.")
@click.option("--as", "slug", metavar="SLUG", help="The mirror's name. By default it is made of TEXT's first words.")
def add(text: str, why: str, slug: str | None) -> int:
    """TEXT is the rule, such as "Never edit generated files". It is redacted and written as a pending mirror."""
    project = load_with_personal_patterns(locate(Path()).root)
    path, remarks = add_correction(project, text, why, slug, datetime.now(UTC).date())
    say(os.path.relpath(project.root / path))  # the path alone, so that a script can use it
    for remark in remarks:
        click.echo(f"warning: {printable(remark)}", err=True)
    return 0
