"""Full-screen questions, for `mirror` and `triage`: one card at a time, answered with one key."""

import signal
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TextIO

import click
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.rule import Rule
from rich.screen import Screen
from rich.segment import Segment, SegmentLines
from rich.table import Table
from rich.text import Text

from memory_backlog.cli.keyboard import INTERRUPTED, Keyboard, single_keys, text_of
from memory_backlog.errors import Failure, explain
from memory_backlog.markdown import split_lines
from memory_backlog.terminal import printable

Lines = list[list[Segment]]
Editor = Callable[[str, str], str]
"""Lets a person edit a text with this file extension. Returns the text as they left it."""

_TITLE_LINES = 2
_USUAL_WIDTH = 80


@dataclass(frozen=True, slots=True)
class Card:
    """One screen. Only `body` scrolls; the rest stays in view."""

    heading: str
    title: str
    body: RenderableType
    keys: Mapping[str, str]
    """What each key does. `{"1 2 3": "issue"}` gives three keys one label. Keys with an empty label are not shown."""
    progress: str = ""
    """Such as "2 of 5". When it changes, keys that were typed ahead are dropped."""
    slug: str = ""
    notes: Sequence[Text] = field(default_factory=list)
    """Shown between the body and the keys."""
    late_notes: Callable[[], Sequence[Text]] = list
    """More notes, which may change while the card is shown."""


def plain(text: str, style: str = "") -> Text:
    """Somebody's text, which can neither control the terminal nor be read as rich's markup."""
    return Text("\n".join(printable(line.expandtabs(4)) for line in split_lines(text)), style)


def one_line(text: str, style: str = "") -> Text:
    """The same, cut off at the window's edge."""
    return Text(printable(" ".join(text.split())), style, no_wrap=True, overflow="ellipsis")


def below_title(title: str, *parts: str) -> str:
    """The parts as paragraphs, less one that the title has already shown in full."""
    is_whole = len(_wrapped(title, Console(width=_USUAL_WIDTH))) <= _TITLE_LINES
    return "\n\n".join(part for part in parts if part and not (is_whole and part == title))


def _wrapped(title: str, console: Console) -> list[Text]:
    """One cell of each line is kept free, for the ellipsis of a title that is cut short."""
    return list(plain(" ".join(title.split()), "bold").wrap(console, console.width - 1))


def columns(rows: Iterable[Sequence[Text]], stretch: int = -1) -> Table:
    """A table with no borders, in which the column at `stretch` takes the room that is left."""
    table = Table.grid(padding=(0, 2), expand=True)
    for row in rows:
        table.add_row(*row)
    table.columns[stretch].ratio = 1
    return table


class Terminal:
    """Shows cards, and reads the answers. It raises KeyboardInterrupt when the keys run out."""

    def __init__(self, console: Console, keyboard: Keyboard, editor: Editor) -> None:
        self._console, self._keyboard, self.edit = console, keyboard, editor
        self._notice, self._progress, self._drawn = Text(), "", object()

    def tell(self, notice: str, style: str) -> None:
        """Puts a line above the keys, until the next answer."""
        self._notice = plain(notice, style)

    def ask(self, card: Card) -> str:
        """Lets the person scroll, until they press one of the card's keys."""
        offered = {key for keys in card.keys for key in keys.split()}
        top, width, body = 0, 0, Lines()
        if self._typed_ahead_of(card) == ["q"] and "q" in offered:
            return "q"
        while True:
            if width != self._console.width:
                width, body = self._console.width, self._lines(card.body)
            page = self._draw(card, body, top, self._legend(card.keys))
            if (key := self._next_key(card)) in offered:
                self._notice = Text()
                return key
            moves = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -len(body), "end": len(body)}
            moves |= {"page up": -page, "page down": page, " ": page}
            top = max(0, min(top + moves.get(key, 0), len(body) - page))

    def ask_line(self, card: Card, prompt: str) -> str | None:
        """A line that the person types under the card. None if they cancel, or type nothing."""
        typed, body = "", self._lines(card.body)
        while True:
            line = Text.assemble((f"{prompt}: ", "bold"), typed, (" ", "reverse"))
            self._draw(card, body, 0, Group(line, self._legend({"enter": "save", "escape": "cancel"})))
            match key := self._next_key(card):
                case "escape":
                    return None
                case "enter":
                    return typed.strip() or None
                case "backspace":
                    typed = typed[:-1]
                case _:
                    typed += text_of(key)

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        """A step that fails does not end the questions. The next card says what went wrong."""
        try:
            yield
        except (Failure, OSError) as error:
            self.tell(explain(error), "bold red")

    def _typed_ahead_of(self, card: Card) -> list[str]:
        """When the questions move on to another rule, the keys that are waiting were not meant for it."""
        if not card.progress:
            return []
        has_moved, self._progress = self._progress not in ("", card.progress), card.progress
        return self._keyboard.drain() if has_moved else []

    def _next_key(self, card: Card) -> str:
        """The next key, or "" once the card has to be drawn again."""
        for key in self._keyboard.keys:
            if key or self._drawn != (self._console.size, card.late_notes()):
                return key
        raise KeyboardInterrupt

    def _draw(self, card: Card, body: Lines, top: int, footer: RenderableType) -> int:
        """Returns how many lines of the body fit."""
        height, late_notes = self._console.height, card.late_notes()
        self._drawn = self._console.size, late_notes
        bar = Table.grid(expand=True)
        bar.add_column(no_wrap=True, ratio=1)
        bar.add_row(plain(f" {card.heading}"), plain(f" {card.progress} "), style="reverse")
        title = _wrapped(card.title, self._console)
        if len(title) > _TITLE_LINES:
            title[_TITLE_LINES - 1].append("…")
        above = self._lines(Group(bar, *title[:_TITLE_LINES], _rule(card.slug)))
        notes = self._lines(Group(*card.notes, *late_notes))[: height // 3]
        below = [*notes, *self._lines(self._notice)[: 3 if self._notice else 0], *self._lines(footer)]
        page = max(1, height - len(above) - len(below) - 1)
        seen = body[top : top + page]
        place = f"lines {top + 1}-{top + len(seen)} of {len(body)}; Space or arrows scroll" if len(body) > page else ""
        lines = [*above, *seen, *[[]] * (page - len(seen)), *self._lines(_rule(place)), *below]
        self._console.print(Control.home(), Screen(SegmentLines(lines, new_lines=True)), end="")
        return page

    def _lines(self, renderable: RenderableType) -> Lines:
        return self._console.render_lines(renderable, pad=False)

    def _legend(self, keys: Mapping[str, str]) -> Text:
        """The keys with their labels, wrapped between one and the next."""
        rows = [Text()]
        for key, label in filter(all, keys.items()):
            item = Text.assemble((key.title() if key in ("enter", "escape") else key, "bold cyan"), f" {label}")
            if rows[-1] and cell_len(f"{rows[-1]}  {item}") > self._console.width:
                rows.append(Text())
            rows[-1] += Text("  " if rows[-1] else "") + item
        return Text("\n").join(rows)


def _rule(label: str) -> Rule:
    return Rule(one_line(label, "dim"), style="dim", align="right")


class _Terminated(BaseException):
    pass


def converse(stream: TextIO, questions: Callable[[Terminal], None]) -> int:
    """Takes over the window for `questions`, and then puts back what it showed.

    Returns 0, or the exit status that is due if Ctrl-C or SIGTERM ended them.
    """
    console = Console(file=stream, markup=False, emoji=False, highlight=False)

    def edit(text: str, extension: str) -> str:
        console.set_alt_screen(False)
        console.show_cursor()
        try:
            with keyboard.released():
                return click.edit(text, extension=extension, require_save=False) or ""
        except (click.ClickException, UnicodeDecodeError):
            raise Failure("the editor failed, or did not save UTF-8; check the EDITOR variable") from None
        finally:
            console.set_alt_screen()
            console.show_cursor(False)

    def terminate(*_: object) -> None:
        raise _Terminated

    before = signal.signal(signal.SIGTERM, terminate)
    try:
        with single_keys(stream) as keyboard, console.screen():
            questions(Terminal(console, keyboard, edit))
    except _Terminated:
        return 128 + signal.SIGTERM
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0
