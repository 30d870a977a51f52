"""`hook`, when it follows another option. Otherwise `__main__` runs it without importing click."""

import click

from memory_backlog.memories.mirror_hook import run


@click.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def hook() -> int:
    return run()
