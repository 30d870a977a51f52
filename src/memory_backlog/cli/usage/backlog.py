"""The commands for verdicts and the backlog."""

from typing import Any

import click

from memory_backlog.cli.usage.options import clone_option, json_option, tracker_option

commands = click.Group()


@commands.command()
@click.argument("slug")
@click.argument("more", metavar="[REF | SLUG...]", nargs=-1)
@click.option("--guard", is_flag=True, help="Cite the guard that is named SLUG, if it passes its examples.")
@click.option("--instruction", is_flag=True, help="Give each SLUG one line in AGENTS.md, and cite that.")
@click.option("--text", metavar="LINE", help="With --instruction: the line, in place of the rule's description.")
@click.option("--adr", is_flag=True, help="Draft a decision record from the mirror, and cite that.")
def promote(**options: Any) -> int:
    """Record what holds a rule from now on.

    SLUG is the name of the rule's mirror, without .md. Give one of the options, or the proof as REF.

    \b
      promote no-force-push --guard
      promote be-brief plan-first --instruction
      promote small-batches tests/test_jobs.py::test_batch_size

    REF may be a path, path::test or ADR-7, which `check` keeps checking. It may also be '#57', a commit or free text,
    but then a revert goes unnoticed.
    """
    from memory_backlog.cli.verdicts import promote

    return promote(**options)


@commands.command()
@click.argument("slugs", metavar="SLUG...", nargs=-1, required=True)
@click.option("--reason", required=True, help="Why the rule is declined. It is written into the mirror.")
def wontfix(**options: Any) -> int:
    """Decline a rule, so that no issue is filed for it."""
    from memory_backlog.cli.verdicts import wontfix

    return wontfix(**options)


@commands.command()
@click.argument("slug")
def refile(**options: Any) -> int:
    """Take a verdict back, and ask for a new issue."""
    from memory_backlog.cli.verdicts import refile

    return refile(**options)


@commands.command()
@click.argument("slug")
def relapse(**options: Any) -> int:
    """Record that a promoted rule was broken again."""
    from memory_backlog.cli.verdicts import relapse

    return relapse(**options)


@commands.command()
@click.option("--stale", is_flag=True, help="List only entries with no verdict and no recent activity.")
@click.option("--offline", is_flag=True, help="Ask no tracker: use only the files in the checkout.")
@json_option
@clone_option
@tracker_option
def status(**options: Any) -> int:
    """Show how firmly each rule is held, and what waits for a person."""
    from memory_backlog.cli.status import status

    return status(**options)
