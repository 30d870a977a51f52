"""`status --clone`: a row for each repository, and their total."""

from collections.abc import Mapping, Sequence

from rich.table import Column, Table
from rich.text import Text

from memory_backlog.backlog.overview import Overview
from memory_backlog.cli.status.bar import LOOKS, mark, show_levels
from memory_backlog.cli.status.console import plain_console, show, show_pair, show_title
from memory_backlog.terminal import counted, printable

_WIDTH_FOR_NAMES = 120
"""In a narrower terminal, a level's column is headed by its mark in the bar."""
_ALARMS = {"relapsed": "red", "escalated": "red", "stale": "yellow"}

Remarks = Mapping[str, Sequence[str]]


def show_organisation(
    rows: Mapping[str, Overview], problems: Remarks, notices: Remarks, with_escalations: bool, with_stale: bool
) -> None:
    """All are by repository. `problems` has every one, and the others lack those that could not be read."""
    console, total = plain_console(), Overview.total(rows.values())
    if total.levels:
        show_levels(console, total)
        console.print()
    ascii_only, has_room = console.options.ascii_only, console.width >= _WIDTH_FOR_NAMES
    alarms = ["relapsed", *["escalated"] * with_escalations, *["stale"] * with_stale]
    headings = [Text(level, LOOKS[level].colour) if has_room else mark(level, ascii_only) for level in total.shown]
    counts = [Column(heading, justify="right", no_wrap=True) for heading in (*headings, *map(Text, alarms))]

    def cells(row: Overview) -> list[Text]:
        levels = [_number(row.levels[level], "") for level in total.shown]
        found = {"relapsed": len(row.relapsed), "escalated": row.escalated, "stale": row.stale}
        return levels + [_number(found[alarm], _ALARMS[alarm]) for alarm in alarms]

    table = Table(Column("Repository", overflow="fold"), *counts, box=None, pad_edge=False)
    for repo in sorted(problems):
        name = Text(printable(repo) or "(local)", "red" if problems[repo] else "")
        table.add_row(name, *(cells(rows[repo]) if repo in rows else [Text("?")] * len(counts)))
    table.add_row("Total", *cells(total), style="bold")
    show(console, table)
    repositories = counted(len(problems), "repository", "repositories")
    for title, colour, remarks in ("Problems in", "red", problems), ("Notes on", "yellow", notices):
        if concerned := sorted(filter(remarks.get, remarks)):
            show_title(console, f"{title} {len(concerned)} of {repositories}", colour)
        for repo in concerned:
            for remark in remarks[repo]:
                show_pair(console, repo, remark)


def _number(count: int, colour: str) -> Text:
    return Text(str(count), colour if count else "dim")
