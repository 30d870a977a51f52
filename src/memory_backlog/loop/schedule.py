"""The daemon's clock."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.background import BackgroundScheduler

from memory_backlog.errors import explain
from memory_backlog.logs import log

JOB_ID = "memory_backlog"
POLL = 0.2


def run_every(interval: Callable[[], timedelta], tick: Callable[[], object], is_stopping: Callable[[], bool]) -> None:
    """Ticks now and then every `interval()`, until told to stop. A tick under way is waited for."""
    logging.getLogger("apscheduler").setLevel(logging.CRITICAL)  # its lines are not JSON, and ours say the same
    scheduler = BackgroundScheduler(timezone=UTC)
    current = interval()

    def job() -> None:
        nonlocal current
        try:
            tick()
            wanted = interval()
        except Exception as error:
            log("tick", "error", status="failed", reason=explain(error))
            return
        if wanted != current and not is_stopping():
            current = wanted
            scheduler.reschedule_job(JOB_ID, trigger="interval", seconds=wanted.total_seconds())

    # By default a run that is a second late is dropped, and the first comes only after a whole interval.
    scheduler.add_job(
        job,
        "interval",
        id=JOB_ID,
        seconds=current.total_seconds(),
        next_run_time=datetime.now(UTC),
        misfire_grace_time=None,
        coalesce=True,
        max_instances=1,
    )
    scheduler.start()
    log("start", interval_seconds=current.total_seconds())
    try:
        while not is_stopping():
            time.sleep(POLL)
    finally:
        scheduler.shutdown(wait=True)
    log("stop")
