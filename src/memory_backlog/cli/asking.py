"""The options that ask the user's agent for drafts, and what is said meanwhile. `audit` and `triage` share them."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import click

from memory_backlog.agents.headless import HEADLESS
from memory_backlog.asking.asking import Asking
from memory_backlog.asking.kept import Drafts
from memory_backlog.asking.program import NoAnswer, Program, agent_program, command_program
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.cli.keyboard import INTERRUPTED
from memory_backlog.cli.output import warn
from memory_backlog.errors import UsageError
from memory_backlog.redaction import Rules, redact
from memory_backlog.terminal import counted, printable

DEFAULT_TIMEOUT = 600

_LAST_LINES = 8
_WIDTH = 300
_NAMED_MIRRORS = 3


class Asked(NamedTuple):
    exit_code: int = 0
    dropped: int = 0


def asking_options(command: Callable[..., int]) -> Callable[..., int]:
    """Adds the parameters of `chosen_program`."""
    agent = click.option("--with", "agent", type=click.Choice(list(HEADLESS)), help="Have your own agent draft guards.")
    other = click.option("--with-command", metavar="CMD", help="Ask a program that reads the prompt on standard input.")
    timeout = click.option(
        "--timeout",
        type=click.IntRange(1, 10**6),
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"How long each request may take. The default is {DEFAULT_TIMEOUT}.",
    )
    again = click.option("--again", is_flag=True, help="Ask anew about files that have not changed.")
    return agent(other(timeout(again(command))))


def chosen_program(agent: str | None, with_command: str | None, timeout: int, again: bool) -> Program | None:
    if agent and with_command is not None:
        raise UsageError("give --with or --with-command, not both")
    if with_command is not None:
        return command_program(with_command, timeout)
    if again and not agent:
        raise UsageError("--again needs --with or --with-command, to say whom to ask")
    return agent_program(agent, timeout) if agent else None


def ask(program: Program, drafts: Drafts, files: Sequence[RuleFile], again: bool) -> Asked:
    """Afterwards `drafts` has what came, even if the agent failed or Ctrl-C ended it. All is said on standard error."""
    asking = Asking(program, drafts, files, again)
    if not asking.files:
        if files:
            _tell("Nothing was sent: the answers for these files are kept. --again asks anew.")
        return Asked()
    _tell(f"Sending the guide to {program.title}, with the redacted text of {listed(asking.files)}.")
    try:
        with _ending_as_by_ctrl_c(), _waiting() as tell:
            asking.run(tell)
    except NoAnswer as failure:
        _explain(failure, drafts.rules)
        return Asked(1, asking.dropped)
    except KeyboardInterrupt:
        _tell(f"Stopped {program.title}. What it had answered is kept.")
        return Asked(INTERRUPTED, asking.dropped)
    if asking.dropped:
        _tell(f"Dropped {counted(asking.dropped, 'guard')} that {program.title} could not get right.")
        for name, fault in list(asking.faults.items())[:_LAST_LINES]:
            _tell(f"  {name}: {redact(fault, drafts.rules)[:_WIDTH]}")
    return Asked(0, asking.dropped)


def listed(files: Sequence[RuleFile]) -> str:
    """Instruction files by path. Mirrors, of which there can be hundreds, are counted unless they are few."""
    mirrors = [file.path for file in files if file.entry]
    named = mirrors if len(mirrors) <= _NAMED_MIRRORS else [counted(len(mirrors), "mirror")]
    return ", ".join([*(file.path for file in files if not file.entry), *named])


def _explain(failure: NoAnswer, rules: Rules) -> None:
    """Some clients say on standard output that nobody is logged in, so both streams are shown."""
    warn(str(failure))
    for stream, text in zip(("output", "error"), failure.output, strict=True):
        if last := "\n".join([line for line in text.splitlines() if line.strip()][-_LAST_LINES:]):
            _tell(f"The last lines of its standard {stream}:")
            for line in redact(last, rules).splitlines():
                _tell(f"  | {line[:_WIDTH]}")


def _tell(text: str) -> None:
    click.echo(printable(text), err=True)


@contextmanager
def _waiting() -> Iterator[Callable[[str], None]]:
    """Yields a function that says what is waited for: on a terminal beside a clock, and elsewhere as a line."""
    if not sys.stderr.isatty():
        yield lambda text: _tell(f"{text}...")
        return
    from rich import progress as rich
    from rich.console import Console

    columns = rich.SpinnerColumn("line"), rich.TextColumn("{task.description}", markup=False), rich.TimeElapsedColumn()
    with rich.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("")
        yield lambda text: bar.reset(task, description=printable(text))


@contextmanager
def _ending_as_by_ctrl_c() -> Iterator[None]:
    """The agent has a session of its own, so it would outlive a `kill` of this process, or a closed terminal."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]  # `nohup` ignores one
    for number in heeded:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
