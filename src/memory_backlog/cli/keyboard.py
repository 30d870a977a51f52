"""Reading single keys from a terminal."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple, TextIO

import click

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

POLL = 0.2  # seconds

_KEY = re.compile(r"\x1b(?:\[[\d;]*|O)[@-~]|\A\xe0[HPIQGO]\Z|.", re.DOTALL)
_NAMES = {
    spelling: name
    for name, spellings in {
        "enter": ["\r", "\n"],
        "escape": ["\x1b"],
        "backspace": ["\x7f", "\b"],
        "up": ["\x1b[A", "\x1bOA", "\xe0H"],
        "down": ["\x1b[B", "\x1bOB", "\xe0P"],
        "page up": ["\x1b[5~", "\xe0I"],
        "page down": ["\x1b[6~", "\xe0Q"],
        "home": ["\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G"],
        "end": ["\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O"],
    }.items()
    for spelling in spellings
}


class Keyboard(NamedTuple):
    keys: Iterator[str]
    released: Callable[[], AbstractContextManager[None]]
    """Gives the terminal its usual echo and line editing for a while, as an editor expects to find it."""


def stream_to_ask_on(keeps_stdout_clean: bool = False) -> TextIO | None:
    """The stream on which a person would see questions, if any. Standard error will do when the output is piped."""
    streams = [sys.stderr] if keeps_stdout_clean else [sys.stdout, sys.stderr]
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    return next((stream for stream in streams if stream and stream.isatty()), None)


def split_keys(typed: str) -> list[str]:
    """Each key is its character, or a name such as "enter" or "page down"."""
    return [_NAMES.get(key, key) for key in _KEY.findall(typed)]


if sys.platform == "win32":

    @contextmanager
    def single_keys() -> Iterator[Keyboard]:
        yield Keyboard((key for typed in iter(click.getchar, "") for key in split_keys(typed)), nullcontext)

else:
    import codecs
    import select
    import termios
    import tty

    @contextmanager
    def single_keys() -> Iterator[Keyboard]:
        """Keys as they are pressed, with "" now and then while none is, so that a resize can be noticed.

        `click.getchar` would drop the keys that a quick typist presses while the screen is being drawn.
        """
        stdin = sys.stdin.fileno()
        before = termios.tcgetattr(stdin)
        try:
            tty.setcbreak(stdin, termios.TCSANOW)
            mode = termios.tcgetattr(stdin)
            mode[tty.CC][termios.VSUSP] = os.fpathconf(stdin, "PC_VDISABLE")  # Ctrl-Z would leave the screen in use
            termios.tcsetattr(stdin, termios.TCSANOW, mode)
            yield Keyboard(_pressed(stdin), lambda: _switched(stdin, before, back_to=mode))
        finally:
            termios.tcsetattr(stdin, termios.TCSAFLUSH, before)

    @contextmanager
    def _switched(stdin: int, mode: list[Any], back_to: list[Any]) -> Iterator[None]:
        termios.tcsetattr(stdin, termios.TCSANOW, mode)
        try:
            yield
        finally:
            termios.tcsetattr(stdin, termios.TCSANOW, back_to)

    def _pressed(stdin: int) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while True:
            if not select.select([stdin], [], [], POLL)[0]:
                yield ""
            elif (data := os.read(stdin, 1024)) in (b"", b"\x04"):  # the terminal is gone, or Ctrl-D
                return
            else:
                yield from split_keys(decoder.decode(data))
