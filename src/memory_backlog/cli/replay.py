"""`guard replay`"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path

import click

from memory_backlog.cli.options import json_option
from memory_backlog.cli.output import NO_GUARDS, progress_bar, say, warn
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.git.locate import find_checkout
from memory_backlog.guards.loading import load_both
from memory_backlog.replay import tally as history
from memory_backlog.terminal import counted, printable


def replay_options(command: Callable[..., int]) -> Callable[..., int]:
    """The options that `audit` shares."""
    since = click.option("--since", metavar="DATE", type=_date, help="Look only at commits and calls from DATE on.")
    limit = click.option(
        "--limit",
        metavar="N",
        type=click.IntRange(1, 10**9),
        default=history.MAX_COMMITS,
        help=f"Look at the latest N commits, and not {history.MAX_COMMITS:,}.",
    )
    return since(limit(click.option("--all", "show_all", is_flag=True, help="Show every match.")(command)))


def _date(text: str) -> datetime:
    """In UTC, like the dates that are shown, unless it names a zone."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("write the date as YYYY-MM-DD") from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@replay_options
@json_option
def replay(names: Sequence[str], since: datetime | None, limit: int, show_all: bool, as_json: bool) -> int:
    """It reads past commits and this project's Claude Code transcripts, and changes no file."""
    location = find_checkout(Path())
    folders = load_both(location and location.root, names)
    guards = [guard for folder in folders for guard in folder.guards]
    broken = [problem for folder in folders for problem in folder.problems]
    shown = 0 if as_json else None if show_all else history.LATEST
    project = load_with_personal_patterns(location.root if location else Path.cwd())
    result = history.replay(project, guards, history.Period(since, limit), shown=shown, progress=progress_bar)
    if as_json:
        rows = [{"name": tally.guard.name, **tally.as_json()} for tally in result.guards]
        click.echo(json.dumps({"commits": result.commits, "calls": result.calls, "guards": rows}))
    elif result.guards:
        _show(result)
    elif not broken:
        say(NO_GUARDS)
    for problem in [*broken, *result.gaps]:
        warn(problem)
    return int(bool(broken or result.too_slow))


def _stopped(tally: history.Tally) -> str:
    """As in `3 commits and 2 calls`. It is empty if the guard has nothing to be tried on."""
    counts = {"commit": tally.commits, "call": tally.calls}
    return " and ".join(
        f"an unknown number of {noun}s" if count is None else counted(count, noun)
        for noun, count in counts.items()
        if count is not None or f"{noun}s" in tally.unknown
    )


def _show(result: history.Replay) -> None:
    commits, calls = counted(result.commits, "commit"), counted(result.calls, "call")
    say(f"Replayed {commits}, and {calls} from Claude Code's transcripts.")
    for tally in result.guards:
        say()
        outcome = f"would have stopped {count}" if (count := _stopped(tally)) else "has nothing here to be tried on"
        name = tally.guard.name + (" (personal)" if tally.guard.is_personal else "")
        say(outcome, printable(name), "yellow" if tally.latest or tally.unknown else "green")
        for match in tally.latest:
            say(f"  {match.day:10}  {match.source:7}  {match.text}")
