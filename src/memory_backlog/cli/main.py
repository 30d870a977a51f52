"""The commands and their flags. Each body imports its module, so that `--help` and `check` start quickly."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from memory_backlog.errors import Failure, explain
from memory_backlog.terminal import printable

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FILE = click.Path(path_type=Path)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON for programs.")
_tracker = click.option("--tracker", type=click.Choice(["github", "local"]), help="Where issues are kept.")


def _options(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


_setting_options = _options(
    click.option("--clone", is_flag=True, default=None, help="Work in a temporary clone of each repository."),
    _tracker,
    click.option("--publish", type=click.Choice(["none", "commit", "push"]), help="How far status changes go."),
)
_tick_options = _options(
    click.option("--dry-run", is_flag=True, help="Show the plan and change nothing."), _json, _setting_options
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option("-C", "directory", type=_FOLDER, metavar="PATH", help="Run as if started in this folder.")
@click.version_option(package_name="memory-backlog", message="%(package)s %(version)s")
def cli(directory: Path | None) -> None:
    """Turn a coding agent's remembered rules into enforced ones.

    Start with `memory-backlog init` in your repository.
    """
    if directory:
        os.chdir(directory)


@cli.command()
@_tick_options
def tick(**options: Any) -> int:
    """File an issue for each pending mirror, and record verdicts."""
    _import_structlog_alone()
    from memory_backlog.cli.tick import tick

    return tick(**options)


@cli.command()
@_tick_options
def daemon(**options: Any) -> int:
    """Tick now, and then every interval."""
    from memory_backlog.cli.daemon import daemon

    return daemon(**options)


@cli.command()
@click.option("--local", is_flag=True, help="Stop only this checkout's ticks, with a file. Needs no network.")
@_tracker
def pause(**options: Any) -> int:
    """Stop every deployment at once, by opening a pause issue."""
    from memory_backlog.cli.pause import pause

    return pause(**options)


@cli.command()
@_tracker
def resume(**options: Any) -> int:
    """End a pause of either kind."""
    from memory_backlog.cli.pause import resume

    return resume(**options)


@cli.command()
@click.argument("slug")
@click.argument("ref", required=False)
@click.option("--adr", is_flag=True, help="Draft a decision record from the mirror, and cite that.")
def promote(**options: Any) -> int:
    """Say that a rule is enforced.

    REF is the proof: '#57', a commit, a path, path::test, an ADR, or free text.
    """
    from memory_backlog.cli.verdicts import promote

    return promote(**options)


@cli.command()
@click.argument("slugs", metavar="SLUG...", nargs=-1, required=True)
@click.option("--reason", required=True, help="Why not.")
def wontfix(**options: Any) -> int:
    """Say that a rule will not be enforced."""
    from memory_backlog.cli.verdicts import wontfix

    return wontfix(**options)


@cli.command()
@click.argument("slug")
def refile(**options: Any) -> int:
    """Take a verdict back, and ask for a new issue."""
    from memory_backlog.cli.verdicts import refile

    return refile(**options)


@cli.command()
@click.option("--ask", is_flag=True, help="Have the hook create no mirror, so that you review each with `mirror`.")
@click.option("--remove", is_flag=True, help="Take the hooks out.")
def init(**options: Any) -> int:
    """Set up the mirror folder, the hooks and the workflows."""
    from memory_backlog.cli.init import init

    return init(**options)


@cli.command()
@click.argument("named", metavar="[FILE]...", nargs=-1, type=_FILE)
@click.option("--from", "folder", type=_FOLDER, metavar="DIR", help="Read this folder, not the project's own.")
@click.option("--yes", is_flag=True, help="Accept every new mirror without asking.")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if mirrors and memories differ.")
@click.option("--force", is_flag=True, help="Overwrite the text of FILE's mirror, whoever wrote it.")
@click.option("--as", "slug", metavar="SLUG", help="Mirror FILE under this name.")
@click.option("--skip", is_flag=True, help="Never mirror FILE.")
@_json
def mirror(**options: Any) -> int:
    """Copy feedback memories into the repository, redacted."""
    from memory_backlog.cli.mirror import mirror

    return mirror(**options)


@cli.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def hook() -> int:
    """What Claude Code calls. Always exits 0."""
    from memory_backlog.capture.hook import run

    return run()


@cli.command()
def redact() -> int:
    """Copy standard input to standard output, redacted."""
    from memory_backlog.cli.redact import redact

    return redact()


@cli.command()
@click.argument("named", metavar="[FILE]...", nargs=-1, type=_FILE)
@click.option("--base", metavar="REF", help="Check what changed since REF, and say what merging it will do.")
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text", help="How to print.")
def check(**options: Any) -> int:
    """Check mirrors for review, offline."""
    from memory_backlog.cli.check import check

    return check(**options)


@cli.command()
@click.option("--stale", is_flag=True, help="List only entries with no verdict and no recent activity.")
@click.option("--offline", is_flag=True, help="Use the mirrors alone.")
@_json
@_tracker
def status(**options: Any) -> int:
    """Show the backlog, and what waits for a person."""
    from memory_backlog.cli.status import status

    return status(**options)


@cli.command()
@click.argument("folder", metavar="DIR", type=_FOLDER, required=False)
@click.argument("repos", metavar="REPO...", type=_FOLDER, nargs=-1)
@click.option("--undo", type=_FILE, metavar="FILE", help="Remove a placed mirror, and never place its memory again.")
def place(**options: Any) -> int:
    """Sort a catch-all memory folder into repositories."""
    from memory_backlog.cli.place import place

    return place(**options)


@cli.command()
@_setting_options
def doctor(**options: Any) -> int:
    """Check a deployment, and say how to mend it."""
    from memory_backlog.cli.doctor import doctor

    return doctor(**options)


def _import_structlog_alone() -> None:
    """If it can, structlog loads rich and pygments, for tracebacks that we never log. That is a tenth of a tick."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]  # the documented way to make an import fail
        try:
            import structlog  # noqa: F401
        finally:
            del sys.modules["rich"]


def run_command(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Korean slug must not crash an ASCII terminal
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
