"""The commands for guards."""

from typing import Any

import click

commands = click.Group()


@commands.group()
def guard() -> None:
    """Make and test guards, which stop an agent from breaking a rule.

    A guard is a small TOML file in .memory-backlog/guards that names a command, a file or a commit message to stop.
    """


@guard.command()
@click.argument("name")
@click.option("--recipe", metavar="RECIPE", help="Start from a tested guard, such as no-force-push or uv-only.")
def new(**options: Any) -> int:
    """Write a new guard, from a recipe or as a skeleton to fill in.

    NAME is the slug of the mirror whose rule the guard holds, or any name for a guard that stands alone.
    An unknown RECIPE prints the list of recipes.
    """
    from memory_backlog.cli.guard import new

    return new(**options)


@guard.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def test(**options: Any) -> int:
    """Run the examples of the named guards, or of all."""
    from memory_backlog.cli.guard import test

    return test(**options)
