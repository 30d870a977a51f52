from datetime import timedelta

from memory_backlog.errors import Failure
from memory_backlog.loop.schedule import run_every


def test_failed_ticks_do_not_end_the_schedule(capsys):
    troubles = [Failure("no network"), ZeroDivisionError(), None]

    def tick():
        if troubles and (trouble := troubles.pop(0)):
            raise trouble

    run_every(lambda: timedelta(milliseconds=10), tick, is_stopping=lambda: not troubles)
    log = capsys.readouterr().err
    assert "no network" in log
    assert "ZeroDivisionError" in log


def test_it_ticks_at_once_and_takes_up_a_new_interval():
    ticks = []
    run_every(
        lambda: timedelta(milliseconds=10) if ticks else timedelta(days=1),
        lambda: ticks.append(1),
        lambda: len(ticks) > 1,
    )
    assert len(ticks) > 1
