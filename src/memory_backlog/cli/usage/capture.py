"""The commands for mirroring."""

from typing import Any

import click

from memory_backlog.cli.usage.options import FILE, FOLDER, json_option

commands = click.Group()


@commands.command()
@click.argument("named", metavar="[FILE]...", nargs=-1, type=FILE)
@click.option("--from", "folder", type=FOLDER, metavar="DIR", help="Read this folder, not the project's own.")
@click.option("--yes", is_flag=True, help="Accept every new mirror without asking.")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if mirrors and memories differ.")
@click.option("--force", is_flag=True, help="Overwrite the text of FILE's mirror, whoever wrote it.")
@click.option("--as", "slug", metavar="SLUG", help="Mirror FILE under this name.")
@click.option("--skip", is_flag=True, help="Never mirror FILE, and remove its mirror if that is new and unedited.")
@json_option
def mirror(**options: Any) -> int:
    """Copy feedback memories into the repository, redacted."""
    from memory_backlog.cli.mirror import mirror

    return mirror(**options)


@commands.command()
@click.argument("text")
@click.option("--why", default="", metavar="TEXT", help="The reason for the rule, or what went wrong without it.")
@click.option("--as", "slug", metavar="SLUG", help="The mirror's name. By default it is made of TEXT's first words.")
def add(**options: Any) -> int:
    """Record a correction that has no memory behind it.

    TEXT is the rule, such as "Never edit generated files". It is redacted and written as a pending mirror.
    """
    from memory_backlog.cli.add import add

    return add(**options)


@commands.command()
def triage() -> int:
    """Decide how each open rule will be held, with one key for each.

    A rule becomes a guard, a line in AGENTS.md or an issue, or is declined. It needs a terminal, and commits nothing.
    """
    from memory_backlog.cli.triage import triage

    return triage()


@commands.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def hook() -> int:
    """What Claude Code calls. Always exits 0."""
    from memory_backlog.memories.mirror_hook import run

    return run()


@commands.command()
def redact() -> int:
    """Copy standard input to standard output, redacted."""
    from memory_backlog.cli.redact import redact

    return redact()


@commands.command()
@click.argument("folder", metavar="DIR", type=FOLDER, required=False)
@click.argument("repos", metavar="REPO...", type=FOLDER, nargs=-1)
@click.option("--undo", type=FILE, metavar="FILE", help="Remove a placed mirror, and never place its memory again.")
def place(**options: Any) -> int:
    """Sort a catch-all memory folder into repositories."""
    from memory_backlog.cli.place import place

    return place(**options)
