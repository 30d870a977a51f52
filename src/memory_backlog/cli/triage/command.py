"""`triage`"""

import os
import shlex
from pathlib import Path

import click

from memory_backlog.asking.kept import Drafts
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.audit.reading import read_repository
from memory_backlog.backlog.triage import Triage
from memory_backlog.backlog.triage_questions import Move, is_undecided
from memory_backlog.cli.asking import Asked, ask, asking_options, chosen_program
from memory_backlog.cli.cards import converse
from memory_backlog.cli.keyboard import INTERRUPTED, stream_to_ask_on
from memory_backlog.cli.output import say
from memory_backlog.cli.triage.cards import COLOURS, MOSTLY_BROKEN, describe, tally
from memory_backlog.cli.triage.counting import Counting
from memory_backlog.cli.triage.keys import TriageKeys
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.config.project import Project
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import locate
from memory_backlog.guards.saving import upgrade_notes
from memory_backlog.install.found import hook_status
from memory_backlog.redaction import redact
from memory_backlog.terminal import counted


@click.command()
@asking_options
def triage(agent: str | None, with_command: str | None, timeout: int, again: bool) -> int:
    """A rule becomes a guard, an instruction or an issue, or is declined. It needs a terminal, and commits nothing."""
    program = chosen_program(agent, with_command, timeout, again)
    if not (stream := stream_to_ask_on()):
        raise UsageError("triage asks questions, so it needs a terminal; in a script, use `promote` and `wontfix`")
    location = locate(Path())
    project = load_with_personal_patterns(location.root)
    drafts = Drafts(location, project.redaction)
    asked = ask(program, drafts, _open_mirrors(project), again) if program else Asked()
    if asked.exit_code == INTERRUPTED:
        return INTERRUPTED
    session, counting, interruption = Triage(location, project, drafts), Counting(project), 0
    if session.waiting:
        try:
            interruption = converse(stream, lambda terminal: TriageKeys(session, counting, terminal).run())
        finally:
            counting.stop()
        _report(session)
        _warn_of_guards(session, counting)
    else:
        say("No rule needs a decision. `memory-backlog mirror` and `memory-backlog add` bring in new ones.")
    for broken in session.unreadable:
        say(redact(broken.error.at(broken.path), project.redaction), "left out:", "red")
    return interruption or asked.exit_code or int(bool(session.unreadable))


def _open_mirrors(project: Project) -> list[RuleFile]:
    return [file for file in read_repository(project, ()).files if file.entry and is_undecided(file.entry)]


def _report(session: Triage) -> None:
    for slug, choice in session.choices.items():
        if choice.move is not Move.SKIP:
            say(slug, f"{describe(choice):11}", COLOURS[choice.move])
    left = f"{session.undecided} still to decide" if session.undecided else ""
    if summary := ", ".join(filter(None, [tally(session.choices), left])):
        say(f"{summary}.")
    if not (changed := session.changed):
        say("Nothing was changed.")
        return
    mirrors = {path for path, one in changed.items() if one.after and path.startswith(f"{session.project.mirror_dir}/")}
    for path in sorted(changed.keys() - mirrors):
        say(path, "wrote" if changed[path].after else "removed", "green")
    if mirrors:
        say(f"{counted(len(mirrors), 'mirror')} in {session.project.mirror_dir}", "wrote", "green")
        say("Nothing is committed. Run `memory-backlog check`, then make one pull request.")


def _warn_of_guards(session: Triage, counting: Counting) -> None:
    """A guard may have been saved before its count arrived, and may need an upgrade or a hook before it holds."""
    for guard, _, _ in session.saved_offers:
        if not (count := counting.of(guard)) or count.is_most:
            cause = f"{MOSTLY_BROKEN} {guard.name}" if count else f"The past was not yet counted for {guard.name}"
            say(f"{cause}. See: memory-backlog guard replay {shlex.quote(guard.name)}", "warning", "yellow")
    has_personal = any(one.after and os.path.isabs(path) for path, one in session.changed.items())
    if has_personal or session.saved_offers:
        upgrade = upgrade_notes(offer.text for offer in session.saved_offers)
        for note in (*upgrade, *hook_status(session.project.root, has_personal).needed):
            say(note, "note", "yellow")
