"""`daemon`"""

from datetime import timedelta
from typing import Any

import click

from memory_backlog.cli.options import clone_option, dry_run_option, json_option, publish_option, tracker_option
from memory_backlog.cli.tick import run_once, stop_on_signal
from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import load_settings
from memory_backlog.git.locate import locate
from memory_backlog.loop.fleet import for_a_retry
from memory_backlog.loop.result import Totals
from memory_backlog.loop.schedule import run_every
from memory_backlog.workspace import require_setup


@click.command()
@dry_run_option
@json_option
@clone_option
@tracker_option
@publish_option
def daemon(dry_run: bool, as_json: bool, **flags: Any) -> int:
    with stop_on_signal() as is_stopping:
        given, last = load_settings(**flags), Totals([])
        require_setup(given)  # no later tick could mend the environment, so this is the time to refuse it

        def interval() -> timedelta:
            return (given if given.clone else resolve(given, locate(given.directory).root)).interval

        def run(is_retry: bool) -> bool:
            nonlocal last
            last = run_once(for_a_retry(given, last) if is_retry else given, is_stopping, dry_run, as_json)
            return not last.failed

        run_every(interval, run, is_stopping)
    return 0
