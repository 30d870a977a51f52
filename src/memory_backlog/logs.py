"""The audit trail: one structured event for each decision, on standard error."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import structlog

from memory_backlog.terminal import printable

_is_beside_a_report = ContextVar("is_beside_a_report", default=False)


def log(event: str, level: str = "info", is_in_the_report: bool = False, **fields: object) -> None:
    """Logs through an embedding program's structlog set-up if there is one, and else in our own way."""
    if is_in_the_report and _is_beside_a_report.get():
        return
    logger = structlog.get_logger("memory_backlog") if structlog.is_configured() else _own_logger(sys.stderr.isatty())
    getattr(logger, level)(event, **fields)


@contextmanager
def beside_a_report() -> Iterator[None]:
    """For when a report on the same terminal repeats the events: only those that it lacks are then shown."""
    before = _is_beside_a_report.set(sys.stdout.isatty() and sys.stderr.isatty())
    try:
        yield
    finally:
        _is_beside_a_report.reset(before)


class _StandardError:
    """Looks the stream up for each line, since a progress bar replaces it while it is drawn."""

    def msg(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)

    info = warning = error = msg


@cache
def _own_logger(on_terminal: bool) -> Any:
    def tame(_logger: object, _level: str, event: structlog.typing.EventDict) -> structlog.typing.EventDict:
        return {key: printable(value) if isinstance(value, str) else value for key, value in event.items()}

    processors: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
    ]
    if on_terminal:
        renderer = structlog.dev.ConsoleRenderer(colors=not os.environ.get("NO_COLOR"), pad_event_to=9, pad_level=False)
        processors += [tame, renderer]
    else:
        processors += [structlog.processors.TimeStamper("iso"), structlog.processors.JSONRenderer()]
    return structlog.wrap_logger(_StandardError(), processors, cache_logger_on_first_use=True).bind()
