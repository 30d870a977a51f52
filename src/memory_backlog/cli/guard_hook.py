"""`guard hook`, when it follows another option. Otherwise `__main__` runs it without importing click."""

import click

from memory_backlog.hook.main import run


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[--agent claude|codex|gemini]", nargs=-1, type=click.UNPROCESSED)
def hook(arguments: tuple[str, ...]) -> int:
    """It reads the agent's event on standard input. `memory-backlog init` installs it."""
    return run(list(arguments))
