"""The commands for review."""

from typing import Any

import click

from memory_backlog.cli.usage.options import FILE

commands = click.Group()


@commands.command()
@click.argument("named", metavar="[FILE]...", nargs=-1, type=FILE)
@click.option(
    "--base", metavar="REF", help="Check what this branch changes since REF, and say what merging it will do."
)
@click.option("--staged", is_flag=True, help="Check what is staged for the next commit.")
@click.option("--message", metavar="FILE", type=FILE, help="Check the commit message in FILE against the guards.")
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text", help="How to print.")
def check(style: str, **scope: Any) -> int:
    """Check mirrors, proof and guards before a merge, offline.

    With no option it checks every mirror, or each FILE, and runs the guards' examples. With --base, --staged or
    --message it also fails a change that breaks a guard. It exits 1 on an error, and 0 if there are only warnings.
    """
    from memory_backlog.check.review import Scope
    from memory_backlog.cli.check import check

    return check(Scope(**scope), style)
