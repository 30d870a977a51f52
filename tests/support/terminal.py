"""A person at a terminal of 80 by 24, for the questions of `mirror` and `triage`."""

import io
import sys
import time

import pexpect
import pyte
from rich.console import Console

from memory_backlog.asking.kept import Drafts
from memory_backlog.backlog.triage import Triage
from memory_backlog.cli.cards import Terminal
from memory_backlog.cli.keyboard import Keyboard, split_keys
from memory_backlog.config.project import load_project
from memory_backlog.git.locate import locate

ENTER, ESCAPE, DOWN, END = "\r", "\x1b", "\x1b[B", "\x1b[F"


def open_triage(repo):
    location, project = locate(repo.root), load_project(repo.root)
    return Triage(location, project, Drafts(location, project.redaction))


def press(questions, typed, editor=lambda text, extension: text):
    """Answers `questions(terminal)` in this process, and returns the screen as it was before each key.

    If the keys run out, the person presses Ctrl-C.
    """
    output, screens = io.StringIO(), []

    def keys():
        for key in [*split_keys(typed), None]:
            screens.append(output.getvalue())
            output.seek(0)
            output.truncate()
            if key:
                yield key

    try:
        console = Console(file=output, width=80, height=24, markup=False, emoji=False)
        questions(Terminal(console, Keyboard(keys()), editor))
    except KeyboardInterrupt:
        assert len(screens) > len(split_keys(typed))
    return screens


class RealTerminal:
    """Runs a command on a pseudo-terminal, and keeps what a terminal would show."""

    def __init__(self, *arguments, env=None):
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.screen)
        command = ["-m", "memory_backlog", *map(str, arguments)]
        self.process = pexpect.spawn(sys.executable, command, dimensions=(24, 80), encoding="utf-8", env=env)
        self.output = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.close(force=True)

    def wait_for(self, text):
        deadline = time.monotonic() + 60
        while text not in (shown := "\n".join(self.screen.display)):
            assert time.monotonic() < deadline, shown
            if self.process.expect([r"(?s).+", pexpect.TIMEOUT], timeout=1) == 0:
                self.output += self.process.after
                self._stream.feed(self.process.after)
        return shown

    def exit_code(self):
        self.output += self.process.read()
        self.process.close()
        return self.process.exitstatus
