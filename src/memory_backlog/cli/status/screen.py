"""One repository's backlog on the screen."""

import shlex
from collections.abc import Sequence
from datetime import date

from rich.text import Text

from memory_backlog.backlog.levels import Level, Standing
from memory_backlog.backlog.overview import Overview
from memory_backlog.backlog.report import Report
from memory_backlog.backlog.waiting import Waiting, describe, what_waits
from memory_backlog.cli.status.bar import show_levels
from memory_backlog.cli.status.console import INDENT, Cells, plain_console, show, show_pair, show_table, show_title
from memory_backlog.guards.hits import DAYS_KEPT
from memory_backlog.mirror.entry import Entry, Priority, Status, issue_name
from memory_backlog.suggestion.model import Route
from memory_backlog.terminal import counted, printable

FEW, SCREENFUL, MANY = 5, 12, 500
"""Limits on the rows of a section. Even a pipe has one, since rich takes seconds to draw thousands of rows."""


class Screen:
    def __init__(self, report: Report) -> None:
        self._report, self._console = report, plain_console()
        self._limit = SCREENFUL if self._console.is_terminal else MANY

    def show_backlog(self) -> None:
        report = self._report
        if report.standings or report.lone_guards:
            show_levels(self._console, Overview.of(report.standings, report.lone_guards.values()))
        elif not report.problems:
            show(self._console, "No mirrors yet. `memory-backlog mirror` makes them from your memories.")
        self._show_waiting("Waiting for a person", list(what_waits(report)))
        self._show_open_work()
        self._show_guards()
        self._show_verdicts()

    def show_stale(self) -> None:
        if stale := list(self._report.stale.values()):
            self._show_entries(stale, MANY)
        else:
            show(self._console, "Nothing is stale.")
        self._show_waiting("Unreadable", list(map(Waiting, self._report.problems.values())))

    def _show_waiting(self, title: str, waiting: Sequence[Waiting]) -> None:
        if waiting:
            show_title(self._console, title, "red")
        for item in waiting[: self._limit]:
            show_pair(self._console, item.subject, item.matter)
            if item.command:  # never wrapped, so that it can be copied
                command = f"    memory-backlog {printable(shlex.join(item.command))}"
                self._console.print(command, style="cyan", soft_wrap=True)
        self._show_rest(len(waiting), self._limit)

    def _show_open_work(self) -> None:
        if work := [one for one in self._report.standings if one.level is Level.OPEN]:
            show_title(
                self._console, "Open work", "yellow", "`memory-backlog triage` goes through it, one key for each rule"
            )
            self._show_entries(work, self._limit)

    def _show_guards(self) -> None:
        report = self._report
        busiest = [(name, hits) for name, hits in report.hits.most_common() if name in report.guards][:FEW]
        rows = [(name, f"{hits:>{len(str(busiest[0][1]))}}") for name, hits in busiest]
        self._show_list("Guards that stop the most", f"calls in this clone, in the last {DAYS_KEPT} days", rows, FEW)
        alone = [trial.guard for trial in report.lone_guards.values() if trial.guard]
        rows = [(guard.name, report.public(" ".join(guard.message.split()))) for guard in alone]
        self._show_list("Guards that stand alone", "they belong to no mirror", rows, self._limit)

    def _show_verdicts(self) -> None:
        standings, public = self._report.standings, self._report.public
        claimed = [one.entry for one in standings if one.level is Level.CLAIMED and not one.settled_at]
        rows = [(entry.slug, public(entry.values.promoted_in or "")) for entry in claimed]
        self._show_list("Only claimed", "`memory-backlog promote SLUG PATH` cites a test instead", rows, self._limit)
        settled = sorted(((at, one.entry) for one in standings if (at := one.settled_at)), key=lambda pair: pair[0])
        rows = [(entry.slug, f"{public(describe(entry.values))} on {at:%Y-%m-%d}") for at, entry in reversed(settled)]
        self._show_list("Settled automatically", "`memory-backlog refile SLUG` takes one back", rows, FEW)

    def _show_list(self, title: str, hint: str, rows: Sequence[Cells], limit: int) -> None:
        if rows:
            show_title(self._console, title, "default", hint)
            show_table(self._console, rows[:limit])
            self._show_rest(len(rows), limit)

    def _show_entries(self, standings: Sequence[Standing], limit: int) -> None:
        rows = [_cells(one, self._report) for one in sorted(standings, key=_urgency)[:limit]]
        show_table(self._console, rows, ("Entry", "Issue", "Age", "Suggested"))
        self._show_rest(len(standings), limit)

    def _show_rest(self, count: int, shown: int) -> None:
        if count > shown:
            where = "`memory-backlog status | less` shows more" if shown == SCREENFUL else "--json lists every entry"
            show(self._console, Text(f"and {count - shown} more ({where})", "dim"), INDENT)


def _urgency(one: Standing) -> tuple[object, ...]:
    """Open issues first, then the queue in the order in which ticks will file it, and parked entries last."""
    entry = one.entry
    return entry.is_parked, entry.values.status is Status.PENDING, entry.priority, entry.created or date.max, entry.slug


def _cells(one: Standing, report: Report) -> Cells:
    entry = one.entry
    age = f"{max(0, (report.now.date() - entry.created).days)}d" if entry.created else ""
    return entry.slug, _state(one), Text(age, justify="right"), _suggestion(entry, report)


def _suggestion(entry: Entry, report: Report) -> str | Text:
    route, drafts, _ = report.suggest(entry)
    if drafts:
        return Text(f"guard: {drafts[0].recipe or 'drafted'}", "green")
    return route.name.lower() if route and route is not Route.ISSUE else report.kind_of(entry) or ""


def _state(one: Standing) -> Text:
    entry, values = one.entry, one.entry.values
    if entry.is_parked:
        return Text("parked", "dim")
    if values.status is Status.ISSUE_OPEN and values.issue is not None:
        return Text(issue_name(values.issue) + (f", {counted(one.strikes, 'strike')}" if one.strikes else ""), "yellow")
    return Text(values.status + ("" if entry.priority is Priority.NORMAL else f", {entry.priority.name.lower()}"))
