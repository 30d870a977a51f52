"""The commands for verdicts and the backlog."""

from typing import Any

import click

from memory_backlog.cli.usage.options import json_option, tracker_option

commands = click.Group()


@commands.command()
@click.argument("slug")
@click.argument("ref", required=False)
@click.option("--adr", is_flag=True, help="Draft a decision record from the mirror, and cite that.")
def promote(**options: Any) -> int:
    """Say that a rule is enforced.

    REF is the proof: '#57', a commit, a path, path::test, an ADR, or free text.
    """
    from memory_backlog.cli.verdicts import promote

    return promote(**options)


@commands.command()
@click.argument("slugs", metavar="SLUG...", nargs=-1, required=True)
@click.option("--reason", required=True, help="Why not.")
def wontfix(**options: Any) -> int:
    """Say that a rule will not be enforced."""
    from memory_backlog.cli.verdicts import wontfix

    return wontfix(**options)


@commands.command()
@click.argument("slug")
def refile(**options: Any) -> int:
    """Take a verdict back, and ask for a new issue."""
    from memory_backlog.cli.verdicts import refile

    return refile(**options)


@commands.command()
@click.option("--stale", is_flag=True, help="List only entries with no verdict and no recent activity.")
@click.option("--offline", is_flag=True, help="Use the mirrors alone.")
@json_option
@tracker_option
def status(**options: Any) -> int:
    """Show the backlog, and what waits for a person."""
    from memory_backlog.cli.status import status

    return status(**options)
