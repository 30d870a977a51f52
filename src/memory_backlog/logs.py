"""The audit trail: one structured event for each decision, on standard error."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cache
from typing import Any

from memory_backlog.terminal import printable

_is_beside_a_report = ContextVar("is_beside_a_report", default=False)


def log(event: str, level: str = "info", is_in_the_report: bool = False, **fields: object) -> None:
    """Logs through an embedding program's structlog set-up if there is one, and else in our own way."""
    if is_in_the_report and _is_beside_a_report.get():
        return
    if structlog := sys.modules.get("structlog"):  # it is slow to load, and nobody has set it up if it is not loaded
        if structlog.is_configured():
            getattr(structlog.get_logger("memory_backlog"), level)(event, **fields)
            return
        fields = structlog.contextvars.get_contextvars() | fields
    record = {**fields, "event": event, "level": level}
    if sys.stderr.isatty():
        tame = {key: printable(value) if isinstance(value, str) else value for key, value in record.items()}
        line = _console_renderer()(None, level, tame)
    else:
        line = json.dumps(record | {"timestamp": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"}, default=repr)
    print(line, file=sys.stderr, flush=True)


@contextmanager
def beside_a_report() -> Iterator[None]:
    """For when a report on the same terminal repeats the events: only those that it lacks are then shown."""
    before = _is_beside_a_report.set(sys.stdout.isatty() and sys.stderr.isatty())
    try:
        yield
    finally:
        _is_beside_a_report.reset(before)


@cache
def _console_renderer() -> Any:
    from structlog.dev import ConsoleRenderer

    return ConsoleRenderer(colors=not os.environ.get("NO_COLOR"), pad_event_to=9, pad_level=False)
