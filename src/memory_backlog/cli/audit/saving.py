"""`audit --write`: a person's yes or no to each draft, and what is still needed before the saved guards hold."""

import shlex
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TextIO

from rich.console import Console, Group

from memory_backlog.audit.findings import Finding
from memory_backlog.cli.audit.screen import Row, facts, place_of, rule_of, say, show_saved, show_step
from memory_backlog.cli.cards import Card, Terminal, converse, plain
from memory_backlog.cli.output import warn
from memory_backlog.errors import Failure, explain
from memory_backlog.guards.guard import GUARD_DIR
from memory_backlog.guards.saving import save_guard, upgrade_notes
from memory_backlog.install.found import hook_status
from memory_backlog.replay.tally import Replay

_KEYS = {"y": "save this guard", "n": "skip it", "q": "skip the rest"}


def choose(stream: TextIO, rows: Sequence[Row], past: Replay, width: int) -> tuple[list[Row], int]:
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
                chosen.append((finding, tally))

    return chosen, converse(stream, questions)


def save(console: Console, chosen: Sequence[Row], past: Replay, root: Path | None) -> tuple[list[Finding], int]:
    """Saves them as guards of the checkout at `root`, or with None as personal ones. One failure stops no other."""
    saved = []
    for finding, tally in chosen:
        try:
            path = save_guard(root, finding.draft.name, finding.draft.guard)
        except (Failure, OSError) as error:
            warn(explain(error))
        else:
            show_saved(console, path, (finding, tally), past)
            saved.append(finding)
    if not saved:
        say(console, "Nothing was saved.")
    return saved, int(len(saved) < len(chosen))


def show_what_is_needed(
    console: Console, saved: Sequence[Finding], slugs: Collection[str], root: Path | None, personal: bool
) -> None:
    """It ends with one step: the first that stands between these guards and the agents. `slugs` are the mirrors'."""
    if promoted := sorted(one.draft.name for one in saved if one.draft.name in slugs):
        commands = (f"memory-backlog promote {shlex.quote(slug)} --guard" for slug in promoted)
        show_step(console, "To record that a guard now holds a mirror's rule", *commands)
    status = hook_status(root, personal)
    for note in (*upgrade_notes([] if personal else [one.draft.guard for one in saved]), *status.faults):
        console.print()
        say(console, f"Note: {note}")
    if status.missing:
        show_step(console, "Next, install the hook. No agent meets a guard without it", status.missing)
    elif status.mending:
        show_step(console, "Next, bring the hooks up to date", status.mending)
    elif personal:
        show_step(console, "Next, see what is on, and for which agents", "memory-backlog guard list")
    else:
        show_step(console, "Next, commit the guards to share them", f"git add {GUARD_DIR}")
