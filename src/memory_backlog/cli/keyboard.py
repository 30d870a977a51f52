"""Reading single keys from a terminal."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple, TextIO

import click

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

POLL, LULL = 0.2, 0.05
"""Seconds: the longest wait for a key, and the silence that ends a burst of them."""

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_KEY = re.compile(r"\x1b\[200~.*?(?:\x1b\[201~|\Z)|\x1b(?:\[[\d;]*|O)[@-~]|\A\xe0[HPIQGO]\Z|.", re.DOTALL)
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
    """Keys as they are pressed, with "" now and then while none is, so that the screen can be kept up to date."""
    drain: Callable[[], list[str]] = list
    """Takes away the keys that were typed ahead, and returns them."""
    released: Callable[[], AbstractContextManager[None]] = nullcontext
    """Gives the terminal its usual echo and line editing for a while, as an editor expects to find it."""


def stream_to_ask_on(keeps_stdout_clean: bool = False) -> TextIO | None:
    """The stream on which a person would see questions, if any. Standard error will do when the output is piped."""
    streams = [sys.stderr] if keeps_stdout_clean else [sys.stdout, sys.stderr]
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    return next((stream for stream in streams if stream and stream.isatty()), None)


def split_keys(typed: str) -> list[str]:
    """Each key is its character, or a name such as "enter" or "page down". A whole paste is one key."""
    return [_NAMES.get(key, key) for key in _KEY.findall(typed)]


def text_of(key: str) -> str:
    """What a key adds to a line that is being typed. The lines of a paste are joined."""
    if not key.startswith(_PASTE_START):
        return key if len(key) == 1 and key.isprintable() else ""
    pasted = re.sub(r"\s+", " ", key.removeprefix(_PASTE_START).removesuffix(_PASTE_END))
    return "".join(filter(str.isprintable, pasted))


if sys.platform == "win32":

    @contextmanager
    def single_keys(stream: TextIO) -> Iterator[Keyboard]:
        import msvcrt

        keys = (key for typed in iter(click.getchar, "") for key in split_keys(typed))
        yield Keyboard(keys, lambda: [msvcrt.getwch() for _ in iter(msvcrt.kbhit, False)])

else:
    import codecs
    import select
    import termios
    import tty
    from collections import deque

    @contextmanager
    def single_keys(stream: TextIO) -> Iterator[Keyboard]:
        """`stream` leads to the same terminal. `click.getchar` would drop keys while the screen is being drawn."""
        reader = _Reader(stdin := sys.stdin.fileno())
        usual = termios.tcgetattr(stdin)

        def take() -> None:
            tty.setcbreak(stdin, termios.TCSANOW)
            mode = termios.tcgetattr(stdin)
            mode[tty.CC][termios.VSUSP] = os.fpathconf(stdin, "PC_VDISABLE")  # Ctrl-Z would leave the screen in use
            termios.tcsetattr(stdin, termios.TCSANOW, mode)
            print("\x1b[?2004h", end="", file=stream, flush=True)  # the terminal is to mark what is pasted

        def give_back(when: int) -> None:
            termios.tcsetattr(stdin, when, usual)
            print("\x1b[?2004l", end="", file=stream, flush=True)

        @contextmanager
        def released() -> Iterator[None]:
            give_back(termios.TCSANOW)
            try:
                yield
            finally:
                take()

        try:
            take()
            yield Keyboard(reader.keys(), reader.drain, released)
        finally:
            give_back(termios.TCSAFLUSH)

    class _Reader:
        def __init__(self, stdin: int) -> None:
            self._stdin, self._decoder = stdin, codecs.getincrementaldecoder("utf-8")("replace")
            self._unread = deque[str]()
            self._has_ended = False

        def keys(self) -> Iterator[str]:
            while self._unread or not self._has_ended:
                if not self._unread:
                    self._read(POLL)
                yield self._unread.popleft() if self._unread else ""

        def drain(self) -> list[str]:
            self._read(0)
            while self._unread and self._read(LULL):  # the rest of a long paste that the terminal does not mark
                pass
            keys, self._unread = list(self._unread), deque()
            return keys

        def _read(self, wait: float) -> bool:
            typed = ""
            while not self._has_ended and select.select([self._stdin], [], [], wait)[0]:
                data = os.read(self._stdin, 1 << 16)
                self._has_ended = data in (b"", b"\x04")  # the terminal is gone, or Ctrl-D
                typed += self._decoder.decode(data)
                wait = 10 * POLL if typed.rfind(_PASTE_START) > typed.rfind(_PASTE_END) else 0
            self._unread += split_keys(typed)
            return bool(typed)
