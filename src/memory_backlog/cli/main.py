"""The command line's entry: it runs a command, and turns any failure into a sentence and an exit code."""

import io
import os
import sys
from pathlib import Path
from typing import TextIO

import click

from memory_backlog.cli.commands import COMMANDS, LazyGroup
from memory_backlog.cli.options import FOLDER
from memory_backlog.errors import Failure, explain
from memory_backlog.terminal import printable


@click.group(
    cls=LazyGroup,
    sections=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("-C", "directory", type=FOLDER, metavar="PATH", help="Run as if started in this folder.")
@click.version_option(package_name="memory-backlog", message="%(package)s %(version)s")
def cli(directory: Path | None) -> None:
    """Turn a coding agent's remembered rules into enforced ones.

    Start with `memory-backlog audit` in your repository, which changes nothing.
    """
    click.get_current_context().call_on_close(sys.stdout.flush)  # so that output which is lost fails the command
    if directory:
        os.chdir(directory)
        os.environ.pop("MEMORY_BACKLOG_DIRECTORY", None)  # a flag beats the environment


def _prepare_streams() -> None:
    """Python gives None for a stream that is closed, as by `>&-`. The command's work is worth doing all the same."""
    is_unheard = sys.stdout is None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (open until the process ends)
    if is_unheard:
        click.echo("memory-backlog: standard output is closed, so the result is not shown", err=True)
    sys.stdout, sys.stderr = _losing_nothing(sys.stdout), _losing_nothing(sys.stderr)


def _losing_nothing(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream in (sys.__stdout__, sys.__stderr__) and isinstance(stream.buffer, io.RawIOBase):
        # With PYTHONUNBUFFERED, Python drops the rest of a write that a signal cuts short. A buffer sends it again.
        stream = io.TextIOWrapper(io.BufferedWriter(stream.buffer), stream.encoding, line_buffering=True)
    stream.reconfigure(errors="backslashreplace")  # a Korean slug must not crash an ASCII terminal
    return stream


def run_command(arguments: list[str] | None = None) -> int:
    _prepare_streams()
    try:
        return int(cli.main(arguments, prog_name="memory-backlog", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        click.echo(err=True)
        return 130
    except Exception as error:
        click.echo(f"memory-backlog: {printable(explain(error))}", err=True)
        return error.exit_code if isinstance(error, Failure) else 1
