"""The commands for setting up."""

from typing import Any

import click

commands = click.Group()


@commands.command()
@click.option("--ask", is_flag=True, help="Have the hook create no mirror, so that you review each with `mirror`.")
@click.option("--remove", is_flag=True, help="Take the hooks out.")
def init(**options: Any) -> int:
    """Set up the mirror folder, the hooks and the workflows."""
    from memory_backlog.cli.init import init

    return init(**options)
