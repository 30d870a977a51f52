"""`guard replay`"""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from memory_backlog.cli.output import progress_bar, say
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.git.locate import locate
from memory_backlog.guards.guard import guard_path
from memory_backlog.guards.loading import load_guards
from memory_backlog.replay import tally as history
from memory_backlog.terminal import counted, printable


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the counts as one line of JSON.")
def replay(names: Sequence[str], as_json: bool) -> int:
    """It reads the last 1,000 commits and this project's Claude Code transcripts, and writes nothing."""
    location = locate(Path())
    folder = load_guards(str(location.root)).only(names)
    result = history.replay(location, load_with_personal_patterns(location.root), folder.guards, progress_bar)
    if as_json:
        guards = [{"name": tally.name, "commits": tally.commits, "calls": tally.calls} for tally in result.guards]
        click.echo(json.dumps({"commits": result.commits, "calls": result.calls, "guards": guards}))
    elif result.guards:
        _show(result)
    elif not folder.broken:
        say("There are no guards to replay. `memory-backlog guard new` makes one.")
    problems = [error.at(guard_path(name)) for name, error in folder.broken.items()]
    problems += [f"{guard_path(name)}: a pattern took over a second (simplify it)" for name in result.too_slow]
    for problem in problems:
        click.echo(f"memory-backlog: {printable(problem)}", err=True)
    return 1 if problems else 0


def _show(result: history.Replay) -> None:
    commits, calls = counted(result.commits, "commit"), counted(result.calls, "call")
    say(f"Replayed {commits}, and {calls} from Claude Code's transcripts.")
    for tally in result.guards:
        matched = (
            f"{counted(tally.commits, 'commit')} and {counted(tally.calls, 'call')}" if tally.latest else "nothing"
        )
        say()
        say(f"would have stopped {matched}", printable(tally.name), "yellow" if tally.latest else "green")
        for match in tally.latest:
            say(f"  {match.day:10}  {match.source:7}  {match.text}")
