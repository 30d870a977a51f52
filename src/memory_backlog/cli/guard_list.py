"""`guard list`"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import click

from memory_backlog.cli.options import json_option
from memory_backlog.cli.output import NO_GUARDS, say
from memory_backlog.git.locate import Location, find_checkout
from memory_backlog.guards import hits
from memory_backlog.guards.examples import faults
from memory_backlog.guards.guard import GUARD_DIR
from memory_backlog.guards.loading import load_both
from memory_backlog.install.found import hook_status
from memory_backlog.terminal import counted
from memory_backlog.user_folders import personal_guards_folder, state_folder


class Row(NamedTuple):
    """All but the last field are its JSON."""

    name: str
    path: str
    personal: bool
    action: str | None
    passes: bool
    hits: int
    remark: str


@click.command()
@json_option
def list(as_json: bool) -> int:
    """A hit is a match in the agent's hook, in the last 30 days."""
    location = find_checkout(Path())
    rows = sorted(_rows(location), key=lambda row: (row.personal, row.name))
    if as_json:
        click.echo(json.dumps({"guards": [dict(zip(Row._fields[:-1], row, strict=False)) for row in rows]}))
        return 0
    _show(rows)
    status = hook_status(location and location.root, personal=any(row.personal for row in rows))
    for installed in status.installed:
        say(installed, "hook", "cyan")
    for needed in status.needed if rows else ():
        say(needed, "note", "yellow")
    return 0


def _show(rows: Sequence[Row]) -> None:
    if not rows:
        say(NO_GUARDS)
    width = max((len(row.name) for row in rows), default=0)
    for is_personal, group in groupby(rows, key=lambda row: row.personal):
        say(f"Personal, in {personal_guards_folder()}" if is_personal else f"This repository's, in {GUARD_DIR}")
        for row in group:
            state = "passes" if row.passes else "fails" if row.action else "broken"
            line = f"{row.name:{width}}  {row.action or '':6}  {counted(row.hits, 'hit'):>9}  {row.remark}"
            say(line.rstrip(), f"  {state:6}", "green" if row.passes else "red")


def _rows(location: Location | None) -> Iterator[Row]:
    root = str(location.root) if location else ""
    for folder in load_both(root):
        counts = hits.recent(location.private_dir if location and not folder.is_personal else state_folder())
        for name, error in folder.broken.items():
            yield Row(name, folder.path_of(name), folder.is_personal, None, False, counts[name], error.cause)
        for guard in folder.guards:
            wrong = faults(guard)
            off = "" if guard.applies_in(root) else f"off here, as there is no {guard.if_exists[0]}"
            remark = wrong[0] if wrong else off
            yield Row(guard.name, guard.path, guard.is_personal, guard.action, not wrong, counts[guard.name], remark)
