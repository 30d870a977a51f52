"""Asking a person about each new mirror."""

import shutil
import sys
import textwrap
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import TextIO

import click

from memory_backlog.capture.cases import Case, MirrorState
from memory_backlog.capture.request import MirrorRequest
from memory_backlog.cli.output import say

_ANSWERS = {"a": "accept", "y": "accept", "s": "skip", "l": "later", "n": "later", "q": "quit"}
_GUTTER = "  | "


def terminal_to_ask_on(as_json: bool) -> TextIO | None:
    """Piping the output must not accept everything unseen, so standard error will do."""
    streams = [sys.stderr] if as_json else [sys.stdout, sys.stderr]
    return next((stream for stream in streams if stream.isatty()), None) if sys.stdin.isatty() else None


@dataclass(slots=True)
class Interview:
    request: MirrorRequest
    terminal: TextIO
    total: int
    asked: int = 0
    has_quit: bool = False

    def settle(self, shown: Case) -> Case:
        self.asked += 1
        while not self.has_quit:
            with redirect_stdout(self.terminal):
                answer = _ask(shown, f"{self.asked} of {self.total}")
            self.has_quit = answer == "quit"
            if answer in ("later", "quit"):
                break
            case = self.request.skip([shown.memory])[0] if answer == "skip" else self.request.accept(shown)
            if case.state is not MirrorState.NEW:
                return case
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
