"""The audit trail: one structured event for each decision, on standard error."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import structlog

from memory_backlog.terminal import printable


def log(event: str, level: str = "info", **fields: object) -> None:
    """Logs through an embedding program's structlog set-up if there is one, and else in our own way."""
    logger = structlog.get_logger("memory_backlog") if structlog.is_configured() else _own_logger(sys.stderr.isatty())
    getattr(logger, level)(event, **fields)


def beside_a_report() -> AbstractContextManager[object]:
    """For when a report on the same terminal repeats the events: only those that it lacks are then shown."""
    is_shared = sys.stdout.isatty() and sys.stderr.isatty()
    return structlog.contextvars.bound_contextvars(reported=True) if is_shared else nullcontext()


class _StandardError:
    """Looks the stream up for each line, since a progress bar replaces it while it is drawn."""

    def msg(self, line: str) -> None:
        print(line, file=sys.stderr, flush=True)

    info = warning = error = msg


@cache
def _own_logger(on_terminal: bool) -> Any:
    def tame(_logger: object, _level: str, event: structlog.typing.EventDict) -> structlog.typing.EventDict:
        if event.pop("reported", False) and event["event"] != "wait":
            raise structlog.DropEvent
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
