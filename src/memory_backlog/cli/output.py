"""Lines and progress bars for people. Whatever a file or a server said stays one line of plain text."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from memory_backlog.progress import Advance, no_advance
from memory_backlog.terminal import printable

WORTH_A_BAR = 3
NO_GUARDS = "There are no guards. `memory-backlog audit` drafts some, and `memory-backlog guard new NAME` makes one."


def say(text: str = "", label: str = "", colour: str | None = None) -> None:
    """Prints `text`, after a label that is coloured on a terminal."""
    if label and colour and not os.environ.get("NO_COLOR"):
        label = click.style(label, fg=colour, bold=True)
    click.echo(f"{label} {printable(text)}" if label else printable(text))


def warn(sentence: str) -> None:
    """Prints on standard error what went wrong without ending the command."""
    click.echo(f"memory-backlog: {printable(sentence)}", err=True)


@contextmanager
def progress_bar(label: str, enabled: bool = True) -> Iterator[Advance]:
    """Yields a function to call with how much is done, and of how much. It draws only on a terminal."""
    if not enabled or not sys.stderr.isatty():
        yield no_advance
        return
    from rich import progress as rich
    from rich.console import Console

    columns = rich.TextColumn(label), rich.BarColumn(), rich.MofNCompleteColumn(), rich.TimeRemainingColumn()
    bar = rich.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("")

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if done < total and total >= WORTH_A_BAR:
            bar.start()
        elif bar.live.is_started:
            bar.stop()

    try:
        yield advance
    finally:
        advance(0, 0)
