"""The commands for setting up."""

from typing import Any

import click

from memory_backlog.agents.registry import AGENTS

commands = click.Group()


@commands.command()
@click.option(
    "--agent",
    "agents",
    type=click.Choice(list(AGENTS)),
    multiple=True,
    help="Also put the guard hook in this agent's committed settings, for the whole team. Can be repeated.",
)
@click.option("--ask", is_flag=True, help="Do not mirror new memories until you accept each in `mirror`.")
@click.option("--remove", is_flag=True, help="Take your personal hooks out or, with --agent, that committed hook.")
def init(**options: Any) -> int:
    """Set up the mirror folder, the hooks and the workflows.

    The hooks go in your personal Claude Code settings. One copies each new feedback memory into the repository, and
    one runs the guards before each command and edit. Running this again mends outdated hooks, and keeps your files.
    """
    from memory_backlog.cli.init import init

    return init(**options)
