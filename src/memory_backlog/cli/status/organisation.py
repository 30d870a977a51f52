"""`status --clone`: a row for each repository, and their total."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from memory_backlog.backlog.levels import Level
from memory_backlog.backlog.report import Report
from memory_backlog.cli.status.bar import LOOKS, mark, show_levels
from memory_backlog.cli.status.console import plain_console, show, show_pair, show_title
from memory_backlog.errors import Failure
from memory_backlog.terminal import counted, printable

_WIDTH_FOR_NAMES = 120
"""In a narrower terminal, a level's column is headed by its mark in the bar."""
_ALARMS = {"relapsed": "red", "escalated": "red", "stale": "yellow"}


class RepositoryRow(NamedTuple):
    repo: str
    levels: Counter[Level]
    alarms: Counter[str]
    """How many entries are relapsed, escalated and stale."""
    problems: Sequence[str]
    is_read: bool = True

    @classmethod
    def of(cls, repo: str, report: Report | Failure) -> "RepositoryRow":
        if isinstance(report, Failure):
            return cls(repo, Counter(), Counter(), [str(report)], is_read=False)
        alarms = Counter(
            relapsed=sum(bool(one.entry.relapsed) for one in report.standings),
            escalated=sum(bool(one.escalation) for one in report.standings),
            stale=len(report.stale),
        )
        return cls(repo, Counter(one.level for one in report.standings), alarms, list(report.problems.values()))


def show_organisation(rows: Sequence[RepositoryRow], with_escalations: bool, with_stale: bool) -> None:
    console, rows = plain_console(), sorted(rows, key=lambda row: row.repo)
    levels = sum((row.levels for row in rows), Counter[Level]())
    total = RepositoryRow("Total", levels, sum((row.alarms for row in rows), Counter[str]()), ())
    if levels:
        show_levels(console, levels)
        console.print()
    alarms = ["relapsed", *["escalated"] * with_escalations, *["stale"] * with_stale]
    show(console, _table(console, rows, total, alarms))
    if troubled := [row for row in rows if row.problems]:
        show_title(console, f"Problems in {len(troubled)} of {counted(len(rows), 'repository', 'repositories')}", "red")
    for row in troubled:
        for problem in row.problems:
            show_pair(console, row.repo, problem)


def _table(console: Console, rows: Sequence[RepositoryRow], total: RepositoryRow, alarms: Sequence[str]) -> Table:
    """A level that no repository has gets no column."""
    levels, ascii_only = [level for level in Level if total.levels[level]], console.options.ascii_only
    has_room = console.width >= _WIDTH_FOR_NAMES
    headings = [Text(level, LOOKS[level].colour) if has_room else mark(level, ascii_only) for level in levels]
    counts = (Column(heading, justify="right", no_wrap=True) for heading in (*headings, *map(Text, alarms)))
    table = Table(Column("Repository", overflow="fold"), *counts, box=None, pad_edge=False)
    for row in (*rows, total):
        name = Text(printable(row.repo) or "(local)", "red" if row.problems else "")
        cells = [_number(row.levels[level], "") for level in levels]
        cells += [_number(row.alarms[alarm], _ALARMS[alarm]) for alarm in alarms]
        table.add_row(name, *(cells if row.is_read else ["?"] * len(cells)), style="bold" if row is total else None)
    return table


def _number(count: int, colour: str) -> Text:
    return Text(str(count), colour if count else "dim")
