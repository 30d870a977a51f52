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
from memory_backlog.audit.findings import Finding, missed_by
from memory_backlog.cli.asking import listed
from memory_backlog.cli.cards import one_line, plain
from memory_backlog.cli.status.console import INDENT, show
from memory_backlog.guards.guard import Example, Guard
from memory_backlog.guards.kinds.matcher import HOOK
from memory_backlog.replay.tally import Replay, Tally
from memory_backlog.terminal import counted, printable

Row = tuple[Finding, Tally]

_WIDEST = 100
_LABEL = 9
_LONGEST_RULE = 320
_LONGEST_EXAMPLE = 140
_STOPS = {"deny": "stops", "ask": "asks on", "remind": "reminds"}
_WRITING = {"create": "creating", "change": "editing", "delete": "deleting"}


def new_console(stderr: bool = False) -> Console:
    console = Console(highlight=False, markup=False, emoji=False, stderr=stderr)
    console.width = min(console.width, _WIDEST)
    return console


def say(console: Console, text: str) -> None:
    console.print(_wrapped(text, console.width), soft_wrap=True)


def show_report(console: Console, files: Sequence[RuleFile], rows: Sequence[Row], past: Replay, personal: bool) -> None:
    if not files:
        usual = "~/.claude/CLAUDE.md or ~/.codex/AGENTS.md" if personal else "AGENTS.md or CLAUDE.md"
        say(console, f"There is no instruction file. Write your rules in {usual}, and run this again.")
        return
    say(console, f"Read {listed(files)}. {_history(past) if rows else ''}")
    room = console.width - INDENT
    for finding, tally in rows:
        console.print()
        show(console, Text.assemble(plain(finding.draft.name, "bold"), "  ", plain(place_of(finding), "dim")))
        show(console, Group(_wrapped(rule_of(finding), room), facts(finding, tally, past, room)), INDENT)
    console.print()
    show(console, plain(_summary(rows), "bold"))


def show_saved(console: Console, path: str, row: Row, past: Replay) -> None:
    """With `--yes` this may be all that a person sees of a guard, so it says if the team's own work breaks it."""
    finding, tally = row
    console.print(plain(f"Wrote {path}"), soft_wrap=True)
    show(console, _wrapped(rule_of(finding), console.width - INDENT), INDENT)
    if tally.commits or tally.calls:
        show(console, Text.assemble("broken ", _broken(tally, past)), INDENT)


def show_step(console: Console, purpose: str, *commands: str) -> None:
    """Each command is on a line of its own and never wrapped, so that it can be copied."""
    console.print()
    say(console, f"{purpose}:")
    for command in commands:
        console.print(plain(f"  {command}", "bold cyan"), soft_wrap=True)


def rule_of(finding: Finding) -> str:
    return f'"{_cut(finding.draft.text, _LONGEST_RULE)}"'


def place_of(finding: Finding) -> str:
    draft = finding.draft
    return f"{draft.path}:{draft.line}" + (", drafted by your agent" if draft.by == "agent" else "")


def facts(finding: Finding, tally: Tally, past: Replay, width: int) -> RenderableType:
    """What the draft stops and lets through, and how often the rule was broken."""
    guard, room = finding.guard, width - _LABEL
    table = Table.grid(expand=True)
    table.add_column(width=_LABEL, style="dim")
    table.add_column(ratio=1, overflow="fold")
    if finding.guarded_by:
        table.add_row("guarded", plain(f"by {finding.guarded_by}", "green"))
    elif other := finding.partly_guarded_by:
        table.add_row("guarded", _wrapped(f"in part by {other.name}, which this would be saved beside", room))
        table.add_row("gains", _examples(guard, missed_by(other, guard), room))
    table.add_row(_STOPS[guard.action], _examples(guard, guard.stops, room))
    table.add_row("allows", _examples(guard, guard.allows, room))
    table.add_row("broken", _broken(tally, past))
    for number, match in enumerate(tally.latest):
        table.add_row("" if number else "latest", one_line(f"{match.day} {match.source} {match.text}"))
    return table


def _history(past: Replay) -> str:
    commits = counted(past.commits, "commit")
    if not past.commits and not past.calls:
        return "There is no commit or Claude Code transcript here to try the drafts on."
    if past.calls:
        return f"Tried each draft on {commits} and {counted(past.calls, 'agent call')}."
    return f"Tried each draft on {commits}. Claude Code has no transcript here, so past commands cannot be counted."


def _summary(rows: Sequence[Row]) -> str:
    if not rows:
        return "No rule there has a draft."
    counts = {
        "for a rule that was broken": sum(bool(tally.commits or tally.calls) for _, tally in rows),
        "guarded already": sum(bool(finding.guarded_by) for finding, _ in rows),
    }
    parts = [f"{count} {state}" for state, count in counts.items() if count]
    return ", ".join([counted(len(rows), "draft"), *parts]) + "."


def _broken(tally: Tally, past: Replay) -> Text:
    """Each count has its total, so that a draft which most of the team's work would break stands out."""
    places = {"commit": (tally.commits, past.commits), "agent call": (tally.calls, past.calls)}
    counts = [f"{count} of {counted(total, noun)}" for noun, (count, total) in places.items() if count is not None]
    if not counts:
        return Text("not counted", "dim")
    unknown = "".join(f" ({place} not counted)" for place in sorted(tally.unknown))
    is_broken = bool(tally.commits or tally.calls)
    has_since = is_broken and tally.since_written is not None
    since = f", {tally.since_written or 'none'} since the rule was written" if has_since else ""
    return Text(f"in {' and '.join(counts)}{since}{unknown}", "yellow" if is_broken else "")


def _examples(guard: Guard, examples: Sequence[Example], room: int) -> Text:
    """The first, and as many more as fit on its line."""
    told = (", then ".join(_in_words(item, guard) for item in example.items) for example in examples)
    first, *others = (printable(_cut(one, _LONGEST_EXAMPLE)) for one in told)
    while others and cell_len(f"{first}; {others[0]}" + (" (+9)" if others[1:] else "")) <= room:
        first += f"; {others.pop(0)}"
    return _wrapped(f"{first} (+{len(others)})" if others else first, room)


def _in_words(item: Mapping[str, Any], guard: Guard) -> str:
    if "command" in item:
        branch = f" on {item['branch']}" if item.get("branch") else ""
        return f"`{item['command']}`{branch}" + (" failing" if item.get("exit") else "")
    if "commit" in item:
        return f'the message "{item["commit"]}"'
    if "path" not in item:
        return "finishing"
    if item.get("adds"):
        return f"`{item['adds'].strip()}` in {item['path']}"
    verb = _WRITING[item.get("on", "change")]
    return f"{verb if HOOK in guard.where or verb == 'deleting' else 'committing'} {item['path']}"


def _cut(text: str, longest: int) -> str:
    text = re.sub(r"\s*\n\s*", r" \\n ", text[: longest + 1].strip())
    return text if len(text) <= longest else f"{text[:longest]}..."


def _wrapped(text: str, width: int) -> Text:
    """No line ends inside a command in backticks, which someone will copy or search for."""
    unbroken = re.sub(
        "`[^`]*`", lambda span: span[0].replace(" ", "\0" if len(span[0]) < width else " "), printable(text)
    )
    lines = textwrap.wrap(unbroken, width, break_long_words=False, break_on_hyphens=False)
    return Text("\n".join(lines).replace("\0", " "))
