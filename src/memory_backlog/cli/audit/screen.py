"""What `audit` shows a person. Rules and drafts are other people's text, so all of it goes through `printable`."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.audit.findings import Finding
from memory_backlog.cli.asking import listed
from memory_backlog.cli.cards import one_line, plain
from memory_backlog.cli.status.console import INDENT, show
from memory_backlog.guards.guard import Example
from memory_backlog.replay.tally import Replay, Tally
from memory_backlog.terminal import counted, printable

Row = tuple[Finding, Tally]

_WIDEST = 100
_LABEL = 8
_LONGEST_RULE = 300
_LONGEST_EXAMPLE = 140
_STOPS = {"deny": "stops", "ask": "asks on", "remind": "reminds"}
_WRITING = {"create": "creating", "change": "editing", "delete": "deleting"}


def new_console(stderr: bool = False) -> Console:
    console = Console(highlight=False, markup=False, emoji=False, stderr=stderr)
    console.width = min(console.width, _WIDEST)
    return console


def say(console: Console, text: str) -> None:
    """Wraps the text, but not inside a command in backticks, which someone will copy or search for."""
    unbroken = re.sub("`[^`]{,60}`", lambda span: span[0].replace(" ", "\0"), printable(text))
    for line in textwrap.wrap(unbroken, console.width, break_long_words=False, break_on_hyphens=False):
        console.print(line.replace("\0", " "), soft_wrap=True)


def show_report(console: Console, files: Sequence[RuleFile], rows: Sequence[Row], past: Replay, dropped: int) -> None:
    if not files:
        say(
            console,
            "There is no instruction file. Write your rules in AGENTS.md or CLAUDE.md, and run this again.",
        )
        return
    say(console, f"Read {listed(files)}.")
    if rows:
        history = f"{counted(past.commits, 'commit')} and {counted(past.calls, 'agent call')}"
        say(console, f"Tried each draft on {history}.")
    for finding, tally in rows:
        console.print()
        show(console, Text.assemble(plain(finding.draft.name, "bold"), "  ", plain(place_of(finding), "dim")))
        show(console, Group(rule_of(finding), facts(finding, tally, console.width - INDENT)), INDENT)
    console.print()
    show(console, plain(_summary(rows), "bold"))
    if dropped:
        say(console, f"Dropped {counted(dropped, 'guard')} of your agent's that failed twice.")


def show_step(console: Console, purpose: str, *commands: str) -> None:
    """Each command is on a line of its own and never wrapped, so that it can be copied."""
    console.print()
    say(console, f"{purpose}:")
    for command in commands:
        console.print(plain(f"  {command}", "bold cyan"), soft_wrap=True)


def rule_of(finding: Finding) -> Text:
    return plain(f'"{_cut(finding.draft.text, _LONGEST_RULE)}"')


def place_of(finding: Finding) -> str:
    draft = finding.draft
    return f"{draft.path}:{draft.line}" + ", drafted by your agent" * (draft.by == "agent")


def facts(finding: Finding, tally: Tally, width: int) -> RenderableType:
    """What the draft stops and lets through, and how often the rule was broken."""
    guard, room = finding.guard, width - _LABEL
    rows = [("guarded", plain(f"by {finding.guarded_by}", "green"))] if finding.guarded_by else []
    rows += [(_STOPS[guard.action], _examples(guard.stops, room)), ("allows", _examples(guard.allows, room))]
    rows.append(("broken", _broken(tally)))
    for match in tally.latest:
        rows.append(("latest" * (match is tally.latest[0]), one_line(f"{match.day} {match.source} {match.text}")))
    table = Table.grid(expand=True)
    table.add_column(width=_LABEL, style="dim")
    table.add_column(ratio=1, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _summary(rows: Sequence[Row]) -> str:
    if not rows:
        return "No rule there has a draft."
    counts = {
        "broken in the past": sum(bool(tally.commits or tally.calls) for _, tally in rows),
        "guarded already": sum(bool(finding.guarded_by) for finding, _ in rows),
    }
    parts = [f"{count} {state}" for state, count in counts.items() if count]
    return ", ".join([f"{counted(len(rows), 'rule')} with a draft", *parts]) + "."


def _broken(tally: Tally) -> Text:
    counts = [(count, noun) for count, noun in ((tally.commits, "commit"), (tally.calls, "agent call")) if count]
    if counts:
        since = "" if tally.since_written is None else f", {tally.since_written:,} of them since the rule was written"
        return Text("in " + " and ".join(counted(*one) for one in counts) + since, "yellow")
    known = [noun for count, noun in ((tally.commits, "commit"), (tally.calls, "agent call")) if count is not None]
    return Text(f"in no {' or '.join(known)}" if known else "not known: no record of the past shows it", "dim")


def _examples(examples: Sequence[Example], room: int) -> Text:
    """The first, and as many more as fit on its line."""
    first, *others = (plain(_cut(_in_words(one), _LONGEST_EXAMPLE)).plain for one in examples)
    while others and cell_len(f"{first}; {others[0]}; 99 more") <= room:
        first += f"; {others.pop(0)}"
    return Text.assemble(first, (f"; {len(others)} more" * bool(others), "dim"))


def _in_words(example: Example) -> str:
    return ", then ".join(map(_item_in_words, example.items))


def _item_in_words(keys: Mapping[str, Any]) -> str:
    if "command" in keys:
        branch = f" on {keys['branch']}" if keys.get("branch") else ""
        return f"`{keys['command']}`{branch}" + " failing" * bool(keys.get("exit"))
    if "commit" in keys:
        return f'the message "{keys["commit"]}"'
    if "path" not in keys:
        return "finishing"
    if keys.get("adds"):
        return f"`{keys['adds'].strip()}` in {keys['path']}"
    return f"{_WRITING[keys.get('on', 'change')]} {keys['path']}"


def _cut(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else f"{text[:longest]}..."
