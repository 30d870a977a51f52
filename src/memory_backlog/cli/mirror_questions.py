"""The screens on which `mirror` asks about each new mirror."""

from rich.console import Group
from rich.text import Text

from memory_backlog.capture.approval import Approval
from memory_backlog.capture.cases import Case
from memory_backlog.cli.cards import Card, Terminal, below_title, columns, one_line, plain
from memory_backlog.mirror.entry import Entry
from memory_backlog.mirror.reading import read_entry
from memory_backlog.terminal import counted

_KEYS = {
    "a": "accept",
    "s": "skip for good",
    "l": "later",
    "e": "edit",
    "b": "back",
    "A": "accept the rest",
    "q": "quit",
}
_ADVICE = "Read each for names, quotations and business facts, which no pattern finds."


def ask_about_mirrors(approval: Approval, terminal: Terminal) -> None:
    key = terminal.ask(_overview(approval.waiting)) if len(approval.waiting) > 1 else "enter"
    while key != "q":
        with terminal.explaining_failures():
            _act(key, approval, terminal)
        if not (waiting := approval.waiting):
            return
        done = len(approval.answered)
        key = terminal.ask(_card(waiting[0], f"{done + 1} of {done + len(waiting)}"))


def _act(key: str, approval: Approval, terminal: Terminal) -> None:
    case = approval.waiting[0]
    match key:
        case "a":
            approval.accept([case])
        case "A":
            approval.accept(approval.waiting)
        case "s":
            approval.skip(case)
        case "l":
            approval.postpone(case)
        case "e":
            approval.edit(case, terminal.edit(case.text, ".md"))
        case "b":
            approval.back()


def _overview(cases: list[Case]) -> Card:
    table = columns((_mark(case), one_line(_entry(case).title)) for case in cases)
    warned, cleaned = sum(bool(case.warnings) for case in cases), sum(bool(case.redacted) for case in cases)
    title = f"{counted(len(cases), 'new mirror')}: {warned} with a warning, {cleaned} with something redacted"
    notes = [Text("A mirror is a copy of a memory that everyone with this repository can read."), Text(_ADVICE)]
    return Card("mirror", title, table, {"enter": "go through them", "A": "accept all", "q": "quit"}, notes=notes)


def _card(case: Case, progress: str) -> Card:
    entry = _entry(case)
    name = "" if entry.name == entry.slug else entry.name  # the slug is in view already
    body = plain(below_title(entry.title, name, entry.description, entry.body))
    body.highlight_regex(r"\[redacted[^]\n]*\]", "bold cyan")
    warnings = [plain(f"warning: {warning}", "yellow") for warning in case.warnings]
    notes = [plain(case.redactions.capitalize() + ".", "cyan" if case.redacted else "dim")]
    if warnings:
        notes.append(Text(f"{counted(len(warnings), 'warning')}, at the top of the text.", "yellow"))
    return Card("mirror", entry.title, Group(*warnings, body), _KEYS, progress, entry.slug, notes)


def _mark(case: Case) -> Text:
    return Text("warning", "yellow") if case.warnings else Text("redacted" if case.redacted else "", "cyan")


def _entry(case: Case) -> Entry:
    return read_entry(str(case.mirror), case.text)
