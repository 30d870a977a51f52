"""`audit --write`: a person's yes or no to each draft, and what is still needed before the saved guards hold."""

from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from rich.console import Console, Group

from memory_backlog.audit.findings import Finding
from memory_backlog.cli.audit.screen import Row, facts, place_of, rule_of, say
from memory_backlog.cli.cards import Card, Terminal, converse, plain
from memory_backlog.cli.output import warn
from memory_backlog.errors import Failure, explain
from memory_backlog.guards.saving import UPGRADE_FIRST, save_guard
from memory_backlog.install.found import hook_status
from memory_backlog.replay.tally import Replay

_KEYS = {"y": "save this guard", "n": "skip it", "q": "skip the rest"}


def choose(stream: TextIO, rows: Sequence[Row], past: Replay, width: int) -> tuple[list[Finding], int]:
    """The drafts that got a yes, and the exit status that is due if Ctrl-C or SIGTERM ended the questions."""
    chosen = []

    def questions(terminal: Terminal) -> None:
        for number, (finding, tally) in enumerate(rows, 1):
            body = Group(facts(finding, tally, past, width), "", plain(finding.draft.guard.strip()))
            title, progress = rule_of(finding), f"{number} of {len(rows)}"
            key = terminal.ask(Card(place_of(finding), title, body, _KEYS, progress, finding.draft.name))
            if key == "q":
                return
            if key == "y":
                chosen.append(finding)

    return chosen, converse(stream, questions)


def save(console: Console, chosen: Sequence[Finding], root: Path | None) -> tuple[list[Finding], int]:
    """Saves them as guards of the checkout at `root`, or with None as personal ones. One failure stops no other."""
    saved = []
    console.print()
    for finding in chosen:
        try:
            path = save_guard(root, finding.draft.name, finding.draft.guard)
        except (Failure, OSError) as error:
            warn(explain(error))
        else:
            console.print(plain(f"Wrote {path}"), soft_wrap=True)
            saved.append(finding)
    if not saved:
        say(console, "Nothing was saved.")
    return saved, int(len(saved) < len(chosen))


def show_what_is_needed(console: Console, saved: Sequence[Finding], root: Path | None, personal: bool) -> None:
    needed = [f"{sentence[0].upper()}{sentence[1:]}." for sentence in hook_status(root, personal).needed]
    if not personal:
        needed.append("Commit the guards to share them.")
        needed.append(UPGRADE_FIRST.format(what="a guard that has a `source`, as each of these does"))
    for sentence in needed:
        console.print()
        say(console, sentence)
