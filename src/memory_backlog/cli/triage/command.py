"""`triage`"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from memory_backlog.backlog.triage import Triage
from memory_backlog.backlog.triage_questions import Move, Offer
from memory_backlog.cli.cards import converse
from memory_backlog.cli.keyboard import stream_to_ask_on
from memory_backlog.cli.output import progress_bar, say
from memory_backlog.cli.triage.cards import COLOURS, describe, tally
from memory_backlog.cli.triage.keys import TriageKeys
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.config.project import Project
from memory_backlog.errors import UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import locate
from memory_backlog.redaction import redact
from memory_backlog.replay.tally import Replay, replay
from memory_backlog.suggestion.repository import profiler
from memory_backlog.terminal import counted


@click.command()
def triage() -> int:
    """A rule becomes a guard, an instruction or an issue, or is declined. It needs a terminal, and commits nothing."""
    if not (stream := stream_to_ask_on()):
        raise UsageError("triage asks questions, so it needs a terminal; in a script, use `promote` and `wontfix`")
    location = locate(Path())
    project = load_with_personal_patterns(location.root)
    session = Triage(project, profiler(Git(location.root)))
    interruption = 0
    if session.waiting:
        preview = Previews(project, [one.offer for one in session.waiting if one.offer])
        interruption = converse(stream, lambda terminal: TriageKeys(session, preview, terminal).run())
        _report(session)
    else:
        say("No rule needs a decision. `memory-backlog mirror` and `memory-backlog add` bring in new ones.")
    for broken in session.unreadable:
        say(redact(broken.error.at(broken.path), project.redaction), "left out:", "red")
    return interruption or int(bool(session.unreadable))


class Previews:
    """What each guard would have stopped. One pass through the history serves all those that are known at the start."""

    def __init__(self, project: Project, offers: Sequence[Offer]) -> None:
        self._project = project
        self._by_text: dict[str, Replay] = {}
        if offers:
            self._replay(offers)

    def __call__(self, offer: Offer) -> Replay:
        if offer.text not in self._by_text:
            self._replay([offer])
        return self._by_text[offer.text]

    def _replay(self, offers: Sequence[Offer]) -> None:
        whole = replay(self._project, [offer.guard for offer in offers], progress=progress_bar)
        for offer, found in zip(offers, whole.guards, strict=True):
            self._by_text[offer.text] = replace(whole, guards=[found])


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
    others = [path for path in changed if not path.startswith(f"{session.project.mirror_dir}/")]
    for path in others:
        say(path, "wrote", "green")
    say(f"{counted(len(changed) - len(others), 'mirror')} in {session.project.mirror_dir}", "wrote", "green")
    say("Nothing is committed. Run `memory-backlog check`, then make one pull request.")
