"""Printing lines for people. Whatever a file or a server said stays one line of plain text."""

import os

import click

from memory_backlog.terminal import printable


def say(text: str = "", label: str = "", colour: str | None = None) -> None:
    """Prints `text`, after a label that is coloured on a terminal."""
    if label and colour and not os.environ.get("NO_COLOR"):
        label = click.style(label, fg=colour, bold=True)
    click.echo(f"{label} {printable(text)}" if label else printable(text))
