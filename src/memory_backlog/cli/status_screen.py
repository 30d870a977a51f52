"""The backlog on one screen."""

import os
import shlex
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from memory_backlog.backlog.standing import Standing
from memory_backlog.mirror.entry import Status, issue_name
from memory_backlog.proof.evidence import ProofState
from memory_backlog.terminal import counted, printable

BAR_WIDTH = 24
KIND_WIDTH = 16
SETTLED_SHOWN = 10
PIPE_WIDTH = 200
"""Where no terminal sets a width, each entry should stay on one line, for grep."""

_COLOURS = {Status.ISSUE_OPEN: "yellow", Status.PENDING: "cyan", Status.PROMOTED: "green", Status.WONTFIX: "dim"}
"""In the order of the table."""
_HEADINGS = ("Status", "Kind", "Issue", "Strikes", "Age")
_GAP = "  "


class Item(NamedTuple):
    subject: str
    matter: str = ""
    command: tuple[str, ...] = ()
    """The arguments that deal with it."""


class Screen:
    def __init__(self, now: datetime) -> None:
        self._now = now
        self._console = Console(highlight=False, markup=False, emoji=False)
        if not self._console.is_terminal and "COLUMNS" not in os.environ:
            self._console.width = PIPE_WIDTH

    def show_backlog(self, standings: Sequence[Standing], problems: Collection[str]) -> None:
        if not standings and not problems:
            self._console.print("No mirrors yet. `memory-backlog mirror` makes them from your memories.")
            return
        waiting = [item for one in standings for item in _needs(one)]
        shown = {item.subject for item in waiting}
        settled = [(at, one) for one in standings if (at := one.settled_at) and one.entry.slug not in shown]
        settled.sort(key=lambda pair: pair[0], reverse=True)
        latest = [_settlement(one) for _, one in settled[:SETTLED_SHOWN]]
        shown.update(item.subject for item in latest)
        some = f" (the latest {len(latest)} of {len(settled)})" if len(latest) < len(settled) else ""

        self._console.print(_bar(standings, self._console.options.ascii_only))
        self._section("Waiting for a person", "red", [*map(Item, problems), *waiting])
        self._section(f"Settled automatically{some}", "green", latest)
        if rest := [one for one in standings if one.entry.slug not in shown]:
            self._console.print()
            self._table(rest)

    def show_stale(self, standings: Sequence[Standing], problems: Collection[str]) -> None:
        if standings:
            self._table(standings)
        else:
            self._console.print("Nothing is stale.")
        self._section("Unreadable", "red", list(map(Item, problems)))

    def _section(self, title: str, colour: str, items: Sequence[Item]) -> None:
        lines = [Text(), Text(title, f"bold {colour}")] if items else []
        for item in items:
            subject, matter = Text(printable(item.subject), "bold"), Text(printable(item.matter))
            if item.matter and (whole := Text.assemble(_GAP, subject, _GAP, matter)).cell_len <= self._console.width:
                lines.append(whole)
            else:
                lines += [*self._indented(subject, 2), *self._indented(matter, 4)]
            if item.command:  # never wrapped, so that it can be copied
                lines.append(Text(f"    memory-backlog {printable(shlex.join(item.command))}", "cyan"))
        self._print(lines)

    def _table(self, standings: Sequence[Standing]) -> None:
        table = Table(box=None, pad_edge=False)
        table.add_column("Entry", overflow="fold")
        for heading in _HEADINGS:
            table.add_column(heading, no_wrap=True)
        for one in sorted(standings, key=lambda one: list(_COLOURS).index(one.entry.values.status)):
            slug, status, *rest = _cells(one, self._now)
            table.add_row(slug, Text(status, _COLOURS[one.entry.values.status]), *rest)
        self._console.print(table)

    def _indented(self, text: Text, indent: int) -> list[Text]:
        wrapped = text.wrap(self._console, max(self._console.width - indent, 1))
        return [Text.assemble(" " * indent, line) for line in wrapped if line]

    def _print(self, lines: Sequence[Text]) -> None:
        for line in lines:
            line.rstrip()
        if lines:
            self._console.print(Text("\n").join(lines), soft_wrap=True)


def _bar(standings: Sequence[Standing], ascii_only: bool) -> Text:
    enforced, total = sum(one.is_enforced for one in standings), len(standings)
    declined = sum(one.entry.values.status is Status.WONTFIX for one in standings)
    filled, percent = (scale * enforced // max(total, 1) for scale in (BAR_WIDTH, 100))
    full, empty = "#." if ascii_only else "\u2588\u2591"
    return Text.assemble(
        (full * filled, "green"),
        (empty * (BAR_WIDTH - filled), "dim"),
        (f"  {enforced} of {counted(total, 'rule')} enforced ({percent}%)", "bold"),
        f", {declined} declined" if declined else "",
    )


def _needs(one: Standing) -> Iterator[Item]:
    slug, verdict = one.entry.slug, one.held_verdict
    if one.escalation:
        yield Item(slug, f"escalated in {one.escalation.name}")
    if one.obstacle:
        yield Item(slug, f"{one.obstacle} (promote, wontfix or refile it)")
    if verdict and verdict.promoted_in:
        yield Item(slug, f"closed by {verdict.promoted_in}", ("promote", slug, verdict.promoted_in))
    if verdict and verdict.wontfix_reason:
        yield Item(slug, "declined on its issue", ("wontfix", slug, "--reason", verdict.wontfix_reason))
    if one.mentions:
        yield Item(slug, f"mentioned by merged {', '.join(one.mentions)}", ("promote", slug, one.mentions[-1]))
    if one.proof and one.proof.state is ProofState.BROKEN:
        yield Item(slug, f"broken proof: {one.proof.detail}", ("refile", slug))
    yield from (Item(slug, warning) for warning in (one.proof.warnings if one.proof else ()))


def _settlement(one: Standing) -> Item:
    slug, values = one.entry.slug, one.entry.values
    what = f"promoted in {values.promoted_in}" if values.status is Status.PROMOTED else "declined"
    return Item(slug, f"{what} on {one.settled_at:%Y-%m-%d}", ("refile", slug))


def _cells(one: Standing, now: datetime) -> tuple[str, ...]:
    values, age = one.entry.values, one.age(now)
    is_unverified = one.proof is not None and one.proof.state is ProofState.UNVERIFIED
    return (
        printable(one.entry.slug),
        "parked" if one.entry.is_parked else "unverified" if is_unverified else values.status,
        printable(one.kind or "")[:KIND_WIDTH],
        "" if values.issue is None else issue_name(values.issue),
        str(one.strikes or ""),
        "" if age is None else f"{age}d",
    )
