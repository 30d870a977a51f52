"""Running the user's agent, or any program, on one prompt: in an empty folder, within a time and a size."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO, Any, NamedTuple

from memory_backlog.agents.headless import HEADLESS, Headless
from memory_backlog.agents.registry import AGENTS
from memory_backlog.errors import Failure, UsageError

MAX_ANSWER_BYTES = 1 << 20

_POLL = 0.1  # seconds
_GRACE = 2  # seconds


class Output(NamedTuple):
    out: str = ""
    err: str = ""


class NoAnswer(Failure):
    """The program gave nothing that can be used. What it printed may say why."""

    def __init__(self, cause: str, output: Output = Output()) -> None:  # noqa: B008 (a tuple)
        super().__init__(cause)
        self.output = output


@dataclass(frozen=True, slots=True)
class Program:
    title: str
    words: list[str]
    client: Headless
    timeout: float
    """Seconds, for each request."""

    def ask(self, prompt: str) -> Output:
        for plain, escaped in self.client.escapes.items():
            prompt = prompt.replace(plain, escaped)
        with _empty_folder() as folder:
            try:
                arguments = self.client.arguments(folder.parent, lambda words: self._query(words, folder))
            except (ValueError, LookupError, TypeError):
                raise NoAnswer(f"{self.title} did not list its MCP servers, so they cannot be switched off") from None
            out, err = self._run(arguments, prompt, folder)
        for plain, escaped in self.client.escapes.items():
            out = out.replace(escaped, plain)
        return Output(out, err)

    def _query(self, arguments: list[str], folder: Path) -> Any:
        return json.loads(self._run(arguments, "", folder).out)

    def _run(self, arguments: list[str], prompt: str, folder: Path) -> Output:
        if not (path := shutil.which(os.path.expanduser(self.words[0]))):
            raise NoAnswer(f"{self.words[0]} was not found; install it, or put it on PATH")
        command = [os.path.abspath(path), *self.words[1:], *arguments]
        env = {**os.environ, **self.client.env, "PWD": str(folder)}
        out, err, pipe = bytearray(), bytearray(), subprocess.PIPE
        try:
            # In a session of its own it cannot take over the terminal, and whatever it starts can be ended with it.
            process = subprocess.Popen(
                command, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise NoAnswer(f"{self.title} could not be started: {error.strerror}") from None
        threads = [
            Thread(target=_write, args=(process.stdin, prompt), daemon=True),
            Thread(target=_read, args=(process.stdout, out), daemon=True),
            Thread(target=_read, args=(process.stderr, err), daemon=True),
        ]
        deadline = time.monotonic() + self.timeout
        try:
            for thread in threads:
                thread.start()
            while process.poll() is None and time.monotonic() < deadline and len(out) <= MAX_ANSWER_BYTES:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL)
            status = process.returncode
        finally:
            _end(process)
        for thread in threads:
            thread.join(_GRACE)
        output = Output(out.decode(errors="replace"), err.decode(errors="replace"))
        if len(out) > MAX_ANSWER_BYTES:
            raise NoAnswer(f"{self.title} printed more than 1 MiB, which is no answer", output)
        if status is None:
            advice = "check that it is logged in and online, or raise --timeout"
            raise NoAnswer(f"{self.title} did not answer in {self.timeout:g} s; {advice}", output)
        if status:
            advice = "; if it rejects an option, upgrade it, as the options keep its tools off" if arguments else ""
            raise NoAnswer(f"{self.title} failed with exit status {status}{advice}", output)
        return output


def agent_program(name: str, timeout: float) -> Program:
    return Program(AGENTS[name].title, [name], HEADLESS[name], timeout)


def command_program(command: str, timeout: float) -> Program:
    """The command is split into words as a shell would, but no shell runs it."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"--with-command cannot be split into words: {error}") from None
    if not words:
        raise UsageError("--with-command needs a command")
    return Program(words[0], words, Headless(lambda private, query: []), timeout)


def installed_agents() -> list[str]:
    return [name for name in HEADLESS if shutil.which(name)]


@contextmanager
def _empty_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="memory-backlog-", ignore_cleanup_errors=True) as private:
        # Clients read the instruction files above their folder, as far as the nearest `.git`.
        Path(private, ".git").mkdir()
        (folder := Path(private, "empty")).mkdir()
        yield folder


def _write(stream: IO[bytes], prompt: str) -> None:
    with suppress(OSError), stream:  # a program may answer, or fail, without reading it
        stream.write(prompt.encode(errors="replace"))


def _read(stream: IO[bytes], into: bytearray) -> None:
    """Keeps the end of what comes, and enough of it to tell that the limit was passed."""
    with stream:
        while data := os.read(stream.fileno(), 1 << 16):
            into += data
            del into[: -MAX_ANSWER_BYTES - 1]


def _end(process: subprocess.Popen[bytes]) -> None:
    """Ends the program and all that it started, which may outlive it. It is asked first."""
    try:
        _signal_group(process, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE)
    finally:  # even after a second Ctrl-C
        _signal_group(process, getattr(signal, "SIGKILL", signal.SIGTERM))
        process.wait()


def _signal_group(process: subprocess.Popen[bytes], number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):  # it has ended; macOS says so with the second
        if hasattr(os, "killpg"):
            os.killpg(process.pid, number)
        else:
            process.kill()
