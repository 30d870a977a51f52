"""The commands for the loop."""

from typing import Any

import click

from memory_backlog.cli.usage.options import clone_option, json_option, tracker_option

commands = click.Group()
_dry_run = click.option("--dry-run", is_flag=True, help="Show the plan and change nothing.")
_publish = click.option("--publish", type=click.Choice(["none", "commit", "push"]), help="How far status changes go.")


@commands.command()
@_dry_run
@json_option
@clone_option
@tracker_option
@_publish
def tick(**options: Any) -> int:
    """File an issue for each pending mirror, and record verdicts."""
    from memory_backlog.cli.tick import tick

    return tick(**options)


@commands.command()
@_dry_run
@json_option
@clone_option
@tracker_option
@_publish
def daemon(**options: Any) -> int:
    """Tick now, and then every interval."""
    from memory_backlog.cli.daemon import daemon

    return daemon(**options)


@commands.command()
@click.option("--local", is_flag=True, help="Stop only this checkout's ticks, with a file. Needs no network.")
@tracker_option
def pause(**options: Any) -> int:
    """Stop every deployment at once, by opening a pause issue."""
    from memory_backlog.cli.pause import pause

    return pause(**options)


@commands.command()
@tracker_option
def resume(**options: Any) -> int:
    """End a pause of either kind."""
    from memory_backlog.cli.pause import resume

    return resume(**options)


@commands.command()
@clone_option
@tracker_option
@_publish
def doctor(**options: Any) -> int:
    """Check a deployment, and say how to mend it."""
    from memory_backlog.cli.doctor import doctor

    return doctor(**options)
