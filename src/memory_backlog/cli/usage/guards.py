"""The commands for guards."""

from typing import Any

import click

commands = click.Group()


@commands.group()
def guard() -> None:
    """Make, test and replay guards, which stop an agent from breaking a rule.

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


@guard.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the counts as one line of JSON.")
def replay(**options: Any) -> int:
    """Show what the named guards, or all, would have stopped in the past.

    It reads the last 1,000 commits and this project's Claude Code transcripts, and writes nothing.
    """
    from memory_backlog.cli.replay import replay

    return replay(**options)


@guard.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[--agent claude|codex|gemini]", nargs=-1, type=click.UNPROCESSED)
def hook(arguments: tuple[str, ...]) -> int:
    """What an agent calls before each command and edit. Always exits 0.

    It reads the agent's event on standard input. `memory-backlog init` installs it.
    """
    from memory_backlog.hook.main import run

    return run(list(arguments))
