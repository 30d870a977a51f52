import json
from datetime import timedelta

from memory_backlog.errors import Failure
from memory_backlog.loop.schedule import run_every

MOMENT, DAY = timedelta(milliseconds=10), timedelta(days=1)


def scripted(*outcomes):
    """A run that meets each outcome in turn, and the list of whether each call was a retry."""
    calls = []

    def run(is_retry):
        outcome = outcomes[min(len(calls), len(outcomes) - 1)]
        calls.append(is_retry)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return run, calls


def retry_waits(log):
    return [event["after_seconds"] for event in map(json.loads, log.splitlines()) if event["event"] == "retry"]


def test_failed_runs_do_not_end_the_schedule(capsys):
    run, calls = scripted(Failure("no network"), ZeroDivisionError(), True)
    run_every(lambda: MOMENT, run, is_stopping=lambda: len(calls) > 2)
    log = capsys.readouterr().err
    assert "no network" in log
    assert "ZeroDivisionError" in log


def test_it_runs_at_once_and_takes_up_a_new_interval():
    run, calls = scripted(True)
    run_every(lambda: MOMENT if calls else DAY, run, lambda: len(calls) > 1)
    assert calls[:2] == [False, False]


def test_a_failed_run_is_retried_after_a_wait_that_doubles(capsys):
    run, calls = scripted(False, Failure("no network"), False, True)
    run_every(lambda: DAY, run, lambda: len(calls) > 3, first_retry=MOMENT)
    assert calls == [False, True, True, True]
    assert retry_waits(capsys.readouterr().err) == [0.01, 0.02, 0.04]


def test_the_first_retry_comes_after_five_minutes(capsys):
    run, calls = scripted(False)
    run_every(lambda: DAY, run, lambda: bool(calls))
    assert retry_waits(capsys.readouterr().err) == [300]


def test_retries_end_once_the_regular_run_comes_sooner(capsys):
    run, calls = scripted(False)
    run_every(lambda: MOMENT * 3, run, lambda: len(calls) > 4, first_retry=MOMENT)
    assert retry_waits(capsys.readouterr().err) == [0.01, 0.02]
