"""`tick`"""

import json
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import click

from memory_backlog.cli.options import clone_option, dry_run_option, json_option, publish_option, tracker_option
from memory_backlog.cli.output import progress_bar
from memory_backlog.cli.tick_report import has_news, show, show_totals
from memory_backlog.config.settings import Settings, load_settings
from memory_backlog.logs import beside_a_report
from memory_backlog.loop.fleet import is_fleet, tick_all
from memory_backlog.loop.result import Totals
from memory_backlog.loop.run import Run
from memory_backlog.loop.writer import Quota
from memory_backlog.trackers.auth import Account


@click.command()
@dry_run_option
@json_option
@clone_option
@tracker_option
@publish_option
def tick(dry_run: bool, as_json: bool, **flags: Any) -> int:
    given = load_settings(**flags)
    with stop_on_signal() as is_stopping, nullcontext() if as_json else beside_a_report():
        return int(not run_once(given, is_stopping, dry_run, as_json).went_well)


def run_once(given: Settings, is_stopping: Callable[[], bool], dry_run: bool, as_json: bool) -> Totals:
    totals, is_many, summary = Totals([]), is_fleet(given), None
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        from memory_backlog.cli.job_summary import JobSummary

        summary = JobSummary(path)
    with progress_bar("Filing", enabled=not as_json) as progress:
        run = Run(Account(given), dry_run, progress, Quota.of(given.shard), summary.add_levels if summary else None)
        for result in tick_all(given, lambda _worker: not is_stopping(), run):
            totals.results.append(result)
            if as_json:
                print(json.dumps(result.to_dict()), flush=True)
            elif not is_many or has_news(result):
                show(result, dry_run)
    if not as_json and (is_many or not totals.results):
        show_totals(totals, dry_run)
    if summary:
        summary.write(totals, dry_run)
    if given.heartbeat_url and totals.went_well and not dry_run:
        from memory_backlog.loop.heartbeat import ping

        ping(given.heartbeat_url.get_secret_value(), given.timeout.total_seconds())
    return totals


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
