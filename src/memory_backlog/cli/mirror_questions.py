"""Asking a person about each new mirror."""

import shutil
import sys
import textwrap
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import click

from memory_backlog.capture.cases import Case, State
from memory_backlog.capture.mirroring import Mirroring, open_mirroring
from memory_backlog.cli.output import say
from memory_backlog.git.locate import Location

_ANSWERS = {"a": "accept", "y": "accept", "s": "skip", "l": "later", "n": "later", "q": "quit"}
_GUTTER = "  | "


def terminal_to_ask_on(as_json: bool) -> TextIO | None:
    """Piping the output must not accept everything unseen, so standard error will do."""
    streams = [sys.stderr] if as_json else [sys.stdout, sys.stderr]
    return next((stream for stream in streams if stream.isatty()), None) if sys.stdin.isatty() else None


@dataclass(slots=True)
class Interview:
    location: Location
    assess: Callable[[Mirroring, Path], Case]
    terminal: TextIO
    total: int
    asked: int = 0
    has_quit: bool = False

    def settle(self, shown: Case) -> Case:
        """The lock is taken only after the answer, so that no hook waits while a person reads."""
        self.asked += 1
        while not self.has_quit:
            with redirect_stdout(self.terminal):
                answer = _ask(shown, f"{self.asked} of {self.total}")
            self.has_quit = answer == "quit"
            if answer in ("later", "quit"):
                break
            with open_mirroring(self.location) as mirroring:
                if answer == "skip":
                    return mirroring.skip(shown.memory)
                case = self.assess(mirroring, shown.memory)
                if case.state is not State.NEW or case.text == shown.text:
                    return mirroring.carry_out(case)
            shown = case  # it changed while they read, and they have not seen this text
        return shown


def _ask(case: Case, place: str) -> str:
    say()
    say(f"{case.mirror} ({case.redactions})", f"New mirror {place}:", "cyan")
    width = max(20, shutil.get_terminal_size().columns - len(_GUTTER))
    for line in case.text.rstrip().split("\n"):
        for part in textwrap.wrap(line, width, replace_whitespace=False, break_on_hyphens=False) or [""]:
            say(_GUTTER + part)
    say("Read it for names, quotations and business facts, which no pattern finds.")
    return str(click.prompt("[a]ccept, [s]kip for good, [l]ater, or [q]uit?", default="l", value_proc=_meaning))


def _meaning(typed: str) -> str:
    word = typed.strip().lower()
    if word not in (*_ANSWERS, *_ANSWERS.values(), "yes", "no"):
        raise click.UsageError("answer a, s, l or q")
    return _ANSWERS[word[0]]
