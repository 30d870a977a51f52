"""The daemon's clock."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from memory_backlog.errors import explain
from memory_backlog.logs import log

FIRST_RETRY = timedelta(minutes=5)
POLL = 0.2


def run_every(
    interval: Callable[[], timedelta],
    run: Callable[[bool], bool],
    is_stopping: Callable[[], bool],
    first_retry: timedelta = FIRST_RETRY,
) -> None:
    """Runs now and then every `interval()`, until told to stop. A run under way is waited for.

    `run` is told whether it is a retry, and returns whether it succeeded. After a failure it is retried, with a wait
    that doubles until the regular run comes first.
    """
    logging.getLogger("apscheduler").setLevel(logging.CRITICAL)  # its lines are not JSON, and ours say the same
    # By default a run that is a second late is dropped. With one thread, a retry never overlaps a regular run.
    defaults = {"misfire_grace_time": None, "coalesce": True}
    scheduler = BackgroundScheduler(timezone=UTC, executors={"default": ThreadPoolExecutor(1)}, job_defaults=defaults)
    current, retry_after = interval(), first_retry
    retry_at: datetime | None = None

    def job(is_retry: bool) -> None:
        nonlocal current, retry_after, retry_at
        try:
            has_succeeded = run(is_retry)
            if (wanted := interval()) != current and not is_stopping():
                current = wanted
                regular.reschedule("interval", seconds=wanted.total_seconds())
        except Exception as error:
            log("problem", "error", reason=explain(error))
            has_succeeded = False
        if has_succeeded:
            retry_after, retry_at = first_retry, None
        elif retry_after < current:
            log("retry", "warning", after_seconds=retry_after.total_seconds())
            retry_after, retry_at = retry_after * 2, datetime.now(UTC) + retry_after

    seconds = current.total_seconds()
    regular = scheduler.add_job(job, "interval", [False], seconds=seconds, next_run_time=datetime.now(UTC))
    log("start", interval_seconds=seconds)
    scheduler.start()
    try:
        while not is_stopping():
            if retry_at and retry_at <= datetime.now(UTC):
                retry_at = None
                scheduler.add_job(job, args=[True])
            time.sleep(POLL)
    finally:
        scheduler.shutdown(wait=True)
    log("stop")
