"""The commands for review."""

from typing import Any

import click

from memory_backlog.cli.usage.options import FILE

commands = click.Group()


@commands.command()
@click.argument("named", metavar="[FILE]...", nargs=-1, type=FILE)
@click.option("--base", metavar="REF", help="Check what changed since REF, and say what merging it will do.")
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text", help="How to print.")
def check(**options: Any) -> int:
    """Check mirrors for review, offline."""
    from memory_backlog.cli.check import check

    return check(**options)
