"""The bar that opens `status`: a stretch for each level, told apart by its character as well as its colour."""

from collections import Counter
from typing import NamedTuple

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from memory_backlog.backlog.levels import Level
from memory_backlog.backlog.overview import Overview
from memory_backlog.cli.status.console import INDENT, show

BAR_WIDTH = 48


class Look(NamedTuple):
    block: str
    ascii: str
    colour: str
    meaning: str


LOOKS = {
    Level.GUARDED: Look("\u2588", "#", "green", "a guard holds the rule"),
    Level.CITED: Look("\u2593", "=", "cyan", "a test or another file holds it"),
    Level.INSTRUCTED: Look("\u2592", "+", "blue", "agents are told, in an instruction or a decision record"),
    Level.CLAIMED: Look("\u2591", "~", "yellow", "said to be done, but a revert would go unnoticed"),
    Level.BROKEN: Look("\u00d7", "x", "red", "its proof no longer holds"),
    Level.OPEN: Look("\u00b7", ".", "default", "nothing holds it yet"),
    Level.DECLINED: Look("\u2500", "-", "dim", "will not be held"),
}


def show_levels(console: Console, overview: Overview) -> None:
    """The bar, and below it a line for each level that has entries."""
    levels, words, ascii_only = overview.levels, overview.headline, console.options.ascii_only
    width = min(BAR_WIDTH, console.width - len(words) - 2)
    show(console, Text.assemble(bar(levels, width, ascii_only), "  ", (words, "bold")))
    legend = Table.grid(Column(), Column(justify="right", style="bold"), Column(width=11), "", padding=(0, 1))
    for level in overview.shown:
        look = LOOKS[level]
        legend.add_row(mark(level, ascii_only), str(levels[level]), Text(level, look.colour), Text(look.meaning, "dim"))
    show(console, legend, INDENT)


def bar(levels: Counter[Level], width: int, ascii_only: bool = False) -> Text:
    return Text.assemble(*(mark(level, ascii_only, cells) for level, cells in _stretches(levels, width).items()))


def mark(level: Level, ascii_only: bool, cells: int = 1) -> Text:
    look = LOOKS[level]
    return Text((look.ascii if ascii_only else look.block) * cells, look.colour)


def _stretches(levels: Counter[Level], width: int) -> dict[Level, int]:
    """The cells of each level. Every level that has entries gets one, so that a single broken rule shows."""
    cells = {level: 1 for level in Level if levels[level]}
    for _ in range(width - len(cells) if cells else 0):
        cells[max(cells, key=lambda level: levels[level] / (2 * cells[level] + 1))] += 1
    return cells
