"""Drawing with rich, so that a file's text stays text and a pipe gets lines that suit grep."""

import os
from collections.abc import Sequence

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from memory_backlog.terminal import printable

INDENT = 2
PIPE_WIDTH = 200
"""Where no terminal sets a width, each entry should stay on one line."""

_GAP = 2
_NARROWEST = 9
"""The cells that a table's first and last column keep, however little room there is."""

Cells = Sequence[str | Text]


def plain_console() -> Console:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal and "COLUMNS" not in os.environ:
        console.width = PIPE_WIDTH
    return console


def show(console: Console, renderable: RenderableType, indent: int = 0) -> None:
    """Prints without the spaces that a table leaves at the ends of its lines."""
    for line in console.render_lines(Padding.indent(renderable, indent), pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


def show_title(console: Console, title: str, colour: str, hint: str = "") -> None:
    console.print()
    show(console, Text.assemble((title, f"bold {colour}"), (f"  {hint}", "dim")))


def show_pair(console: Console, subject: str, matter: str) -> None:
    """On one line if both fit, and else the matter below its subject."""
    name, words = Text(printable(subject), "bold" if matter else ""), Text(printable(matter))
    if not matter or INDENT + name.cell_len + _GAP + words.cell_len <= console.width:
        show(console, Text.assemble(name, " " * _GAP, words), INDENT)
    else:
        show(console, name, INDENT)
        show(console, words, 2 * INDENT)


def show_table(console: Console, rows: Sequence[Cells], headings: Sequence[str] = ()) -> None:
    """Commands need the slug in the first column whole, so the last column gives way first."""
    cells = [[Text(printable(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows]
    lines = [list(map(Text, headings)), *cells] if headings else cells
    first, *middle, _ = (max(cell.cell_len for cell in column) for column in zip(*lines, strict=True))
    room = console.width - INDENT - sum(width + _GAP for width in (*middle, _NARROWEST))
    table = Table(box=None, expand=True, pad_edge=False, show_header=bool(headings), header_style="dim")
    table.add_column(lines[0][0], width=min(first, max(room, _NARROWEST)), overflow="fold")
    for heading, width in zip(lines[0][1:], middle, strict=False):
        table.add_column(heading, width=width)
    table.add_column(lines[0][-1], ratio=1, no_wrap=True)
    for row in cells:
        table.add_row(*row)
    show(console, table, INDENT)
