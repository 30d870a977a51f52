"""`audit`"""

import json
import shlex
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import click
from rich.console import Console

from memory_backlog.asking.kept import Drafts
from memory_backlog.asking.program import installed_agents
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.audit.findings import Finding, findings
from memory_backlog.audit.reading import Reading, read_personal, read_repository, target_of
from memory_backlog.cli.asking import Asked, ask, asking_options, chosen_program
from memory_backlog.cli.audit import screen
from memory_backlog.cli.audit.saving import choose, save, show_what_is_needed
from memory_backlog.cli.keyboard import INTERRUPTED, stream_to_ask_on
from memory_backlog.cli.options import FILE, json_option
from memory_backlog.cli.output import progress_bar, warn
from memory_backlog.cli.replay import replay_options
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.config.project import Project
from memory_backlog.errors import UsageError, did_you_mean
from memory_backlog.git.locate import find_checkout
from memory_backlog.guards.loading import load_guards, load_personal_guards
from memory_backlog.redaction import Rules
from memory_backlog.replay.tally import Period, Replay, Tally, replay


@click.command()
@click.argument("named", metavar="[FILE]...", nargs=-1, type=FILE)
@asking_options
@click.option("--write", is_flag=True, help="Save the drafts that no guard holds yet. A terminal asks for each.")
@click.option("--only", metavar="NAME", multiple=True, help="Take just this draft. Repeat it for more.")
@click.option("--yes", is_flag=True, help="With --write, do not ask.")
@click.option("--personal", is_flag=True, help="Read your global instruction files, and save personal guards.")
@replay_options
@json_option
def audit(
    named: Sequence[Path],
    agent: str | None,
    with_command: str | None,
    timeout: int,
    again: bool,
    write: bool,
    only: Sequence[str],
    yes: bool,
    personal: bool,
    since: datetime | None,
    limit: int,
    show_all: bool,
    as_json: bool,
) -> int:
    """It reads AGENTS.md, the other instruction files and the open mirrors, or each FILE, of at most 1 MiB. It needs
    no set-up, and changes no file without --write.
    """
    program = chosen_program(agent, with_command, timeout, again)
    if not (location := find_checkout(Path())) and not personal:
        raise UsageError(f"{Path.cwd()} is not in a git repository; run this in a checkout, or add --personal")
    project = load_with_personal_patterns(location.root if location else Path.cwd())
    reading = read_personal(named) if personal else read_repository(project, named)
    for sentence in (*reading.passed_over, *reading.errors):
        warn(sentence)
    # A repository has no say in what is redacted from a person's own files.
    drafts = Drafts(None, Rules()) if personal else Drafts(location, project.redaction)
    asked = ask(program, drafts, reading.files, again) if program else Asked()
    if asked.exit_code == INTERRUPTED:
        return INTERRUPTED

    guards = load_personal_guards() if personal else load_guards(project.root)
    found = _named(findings(reading.files, drafts, guards, warn), only)
    past = _replayed(project, found, Period(since, limit), personal, show_all and not as_json)
    rows = sorted(zip(found, past.guards, strict=True), key=lambda row: -(row[1].commits or 0) - (row[1].calls or 0))
    offered = [(one, tally) for one, tally in rows if only or not one.guarded_by]
    is_saving = write and bool(offered)
    terminal = stream_to_ask_on(keeps_stdout_clean=as_json) if is_saving and not yes else None
    console = screen.new_console(stderr=as_json)
    if as_json:
        click.echo(json.dumps(_as_json(reading, rows, past, asked)))
    elif not is_saving:
        screen.show_report(console, reading.files, rows, past, personal)

    saved, ended, failed = list[Finding](), 0, 0
    if is_saving:
        chosen, ended = choose(terminal, offered, past, console.width) if terminal else (offered, 0)
        saved, failed = save(console, chosen, past, None if personal else project.root)
    if saved:
        slugs = {file.entry.slug for file in reading.files if file.entry}
        show_what_is_needed(console, saved, slugs, location and location.root, personal)
    elif not as_json:
        command = shlex.join(["memory-backlog", "audit", *(["--personal"] if personal else []), *map(str, named)])
        if offered and not write:
            picked = "".join(f" --only {shlex.quote(name)}" for name in only)
            screen.show_step(console, "To choose the drafts that become guards", f"{command} --write{picked}")
        _show_how_to_get_more(console, command, reading.files, drafts)
    return ended or asked.exit_code or failed or int(bool(reading.errors))


def _show_how_to_get_more(console: Console, command: str, files: Sequence[RuleFile], drafts: Drafts) -> None:
    screen.show_step(console, "To write guards with an agent, tell it to run", "memory-backlog guard guide")
    if any(map(drafts.lacks_answer, files)) and (agents := installed_agents()):
        purpose = "To have your own agent draft guards for the rules in free words"
        screen.show_step(console, purpose, f"{command} --with {agents[0]}")


def _replayed(project: Project, found: Sequence[Finding], period: Period, personal: bool, show_all: bool) -> Replay:
    """A person's own files have no history in this repository. Git knows a link's text under its target's name."""
    written = {one.guard: (target_of(project.root, one.draft.path), one.draft.line) for one in found if not personal}
    guards, shown = [one.guard for one in found], None if show_all else 1
    past = replay(project, guards, period, written=written, shown=shown, progress=progress_bar)
    for gap in past.gaps:
        warn(gap)
    return past


def _named(found: list[Finding], names: Sequence[str]) -> list[Finding]:
    known = [one.draft.name for one in found]
    for name in names:
        if name not in known:
            raise UsageError(f"there is no draft {name} ({did_you_mean(name, known, 'leave --only out to see all')})")
    return [one for one in found if not names or one.draft.name in names]


def _as_json(reading: Reading, rows: Sequence[tuple[Finding, Tally]], past: Replay, asked: Asked) -> dict[str, object]:
    drafts = [
        {key: getattr(one.draft, key) for key in ("name", "path", "line", "text", "guard", "by")}
        | {"guarded_by": one.guarded_by, **tally.as_json(), "since_written": tally.since_written}
        for one, tally in rows
    ]
    files = [file.path for file in reading.files]
    return {"files": files, "commits": past.commits, "calls": past.calls, "dropped": asked.dropped, "drafts": drafts}
