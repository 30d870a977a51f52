"""`tick`"""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from memory_backlog.cli.tick_report import job_summary, show
from memory_backlog.config.settings import Settings, load_settings
from memory_backlog.logs import beside_a_report
from memory_backlog.loop.apply import Progress
from memory_backlog.loop.fleet import tick_all

LONG_FILING = 3


def tick(dry_run: bool, as_json: bool, **flags: Any) -> int:
    settings = load_settings(**flags)
    with stop_on_signal() as is_stopping, nullcontext() if as_json else beside_a_report():
        return run_once(settings, is_stopping, dry_run, as_json)


def run_once(settings: Settings, is_stopping: Callable[[], bool], dry_run: bool, as_json: bool) -> int:
    code = 0
    with _progress_bar(enabled=sys.stderr.isatty() and not as_json) as progress:
        for result in tick_all(settings, lambda _worker: not is_stopping(), dry_run, progress):
            if as_json:
                print(json.dumps(result.to_dict()), flush=True)
            else:
                show(result, dry_run)
            if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
                with open(summary, "a", encoding="utf-8") as file:
                    file.write(job_summary(result, dry_run))
            code = max(code, result.status in ("partial", "failed"))
    return int(code)


@contextmanager
def stop_on_signal() -> Iterator[Callable[[], bool]]:
    """Turns SIGTERM and Ctrl-C into the kill switch, so that the current write is finished and recorded."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        if number == signal.SIGINT and received:
            raise KeyboardInterrupt  # asked twice
        received.append(number)

    before = {number: signal.signal(number, note) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield lambda: bool(received)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _progress_bar(enabled: bool) -> Iterator[Progress]:
    if not enabled:
        yield lambda done, total: None
        return
    from rich import progress as rich
    from rich.console import Console

    columns = rich.TextColumn("Filing"), rich.BarColumn(), rich.MofNCompleteColumn(), rich.TimeRemainingColumn()
    bar = rich.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("")

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if done < total and total >= LONG_FILING:
            bar.start()
        elif bar.live.is_started:
            bar.stop()

    try:
        yield advance
    finally:
        advance(0, 0)
