"""`hook`, when it follows another option. Otherwise `__main__` runs it without importing click."""

import click

from memory_backlog.memories.mirror_hook import run


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[--global]", nargs=-1, type=click.UNPROCESSED)
def hook(arguments: tuple[str, ...]) -> int:
    return run(list(arguments))
