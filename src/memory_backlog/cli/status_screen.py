"""The backlog on one screen."""

import os
import shlex
from collections.abc import Iterator, Sequence
from datetime import datetime

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from memory_backlog.mirror.entry import Status, issue_name
from memory_backlog.mirror.folder import Broken
from memory_backlog.review.evidence import State
from memory_backlog.review.standing import Standing
from memory_backlog.terminal import counted, printable

BAR_WIDTH = 24
SETTLED_SHOWN = 5
UNLIMITED = 200
"""The width when no terminal sets one, so that a pipe gets whole slugs."""

_ORDER = [Status.ISSUE_OPEN, Status.PENDING, Status.PROMOTED, Status.WONTFIX]
_COLOURS = dict(zip(_ORDER, ["yellow", "cyan", "green", "dim"], strict=True))

Item = tuple[str, str, str | None]
"""What it is about, what is the matter, and the command that deals with it."""


def draw(
    standings: Sequence[Standing], broken: Sequence[Broken], now: datetime, only: Sequence[Standing] | None
) -> None:
    console = Console(highlight=False)
    if not console.is_terminal and "COLUMNS" not in os.environ:
        console.width = UNLIMITED
    unreadable: list[Item] = [(mirror.error.at(mirror.path), "", None) for mirror in broken]
    if only is not None:
        _section(console, "Unreadable", "red", unreadable)
        console.print(_table(only, now) if only else "Nothing is stale.")
        return
    if not standings and not broken:
        console.print("No mirrors yet. `memory-backlog mirror` makes them from your memories.")
        return

    console.print(_bar(standings, console.options.ascii_only))
    waiting = {one.entry.slug: items for one in standings if (items := list(_needs(one)))}
    _section(
        console, "Waiting for a person", "red", [*unreadable, *(item for items in waiting.values() for item in items)]
    )
    settled = [one for one in standings if one.settled_at and one.entry.slug not in waiting]
    settled = sorted(settled, key=lambda one: one.settled_at or now, reverse=True)[:SETTLED_SHOWN]
    _section(console, "Settled automatically", "green", list(map(_settlement, settled)))
    shown = {*waiting, *(one.entry.slug for one in settled)}
    if rest := [one for one in standings if one.entry.slug not in shown]:
        console.print()
        console.print(_table(rest, now))


def _bar(standings: Sequence[Standing], ascii_only: bool) -> Text:
    enforced, total = sum(one.is_enforced for one in standings), len(standings)
    filled = BAR_WIDTH * enforced // max(total, 1)
    full, empty = "#." if ascii_only else "\u2588\u2591"
    declined = sum(one.entry.values.status is Status.WONTFIX for one in standings)
    words = f"  {enforced} of {counted(total, 'rule')} enforced ({100 * enforced // max(total, 1)}%)"
    return Text.assemble(
        (full * filled, "green"),
        (empty * (BAR_WIDTH - filled), "dim"),
        (words, "bold"),
        f", {declined} declined" if declined else "",
    )


def _needs(one: Standing) -> Iterator[Item]:
    slug, quoted = one.entry.slug, shlex.quote(one.entry.slug)
    if one.escalation:
        yield slug, f"escalated in {one.escalation.name}", None
    verdict = one.history.standing_verdict if one.history and one.entry.values.status is Status.ISSUE_OPEN else None
    if verdict and verdict.promoted_in:
        yield (
            slug,
            f"closed by {verdict.promoted_in}, not recorded yet",
            f"promote {quoted} {shlex.quote(verdict.promoted_in)}",
        )
    elif verdict and verdict.wontfix_reason:
        yield slug, "declined, not recorded yet", f"wontfix {quoted} --reason {shlex.quote(verdict.wontfix_reason)}"
    elif one.mentions:
        yield (
            slug,
            f"mentioned by merged {', '.join(one.mentions)}",
            f"promote {quoted} {shlex.quote(one.mentions[-1])}",
        )
    if one.proof and one.proof.state is State.BROKEN:
        yield slug, f"broken proof: {one.proof.detail}", f"refile {quoted}"
    for warning in one.proof.warnings if one.proof else ():
        yield slug, warning, None


def _settlement(one: Standing) -> Item:
    values = one.entry.values
    what = f"promoted in {values.promoted_in}" if values.status is Status.PROMOTED else "declined"
    return one.entry.slug, f"{what} on {one.settled_at:%Y-%m-%d}", f"refile {shlex.quote(one.entry.slug)}"


def _section(console: Console, title: str, colour: str, items: Sequence[Item]) -> None:
    if items:
        console.print(Text(f"\n{title}", f"bold {colour}"))
    for subject, matter, command in items:
        console.print(
            Padding(
                Text.assemble((printable(subject), "bold"), printable(matter and f"  {matter}")),
                (0, 0, 0, 2),
                expand=False,
            )
        )
        if command:  # never broken across lines, so that it can be copied
            console.print(Text(f"    memory-backlog {printable(command)}", "cyan"), soft_wrap=True)


def _table(standings: Sequence[Standing], now: datetime) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column("Entry", overflow="fold")
    for heading in ("Status", "Kind"):
        table.add_column(heading, no_wrap=True, max_width=12)
    for heading in ("Issue", "Strikes", "Age"):
        table.add_column(heading, no_wrap=True, justify="right")
    for one in sorted(standings, key=lambda one: _ORDER.index(one.entry.values.status)):
        values, age = one.entry.values, one.age(now)
        is_unverified = one.proof is not None and one.proof.state is State.UNVERIFIED
        status = "parked" if one.entry.is_parked else "unverified" if is_unverified else values.status
        table.add_row(
            Text(printable(one.entry.slug)),
            Text(status, _COLOURS[values.status]),
            Text(printable(one.kind or "")),
            issue_name(values.issue) if values.issue is not None else "",
            str(one.strikes or ""),
            "" if age is None else f"{age}d",
        )
    return table
