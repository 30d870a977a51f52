"""Every loop is wired in at five points. A new class named `...Loop` fails here until it has a row and all five."""

import json

import pytest
from pydantic import ValidationError

import memory_backlog
from memory_backlog import Settings
from tests.support import source

WIRING = {"MemoryBacklogLoop": {"worker": "memory_backlog", "interval": "interval", "command": "tick"}}

pytestmark = pytest.mark.parametrize("loop", source.loops())


def ticks(log):
    return [event for event in map(json.loads, log.splitlines()) if event["event"] == "tick"]


@pytest.mark.parametrize("value", ["59m", "8d"])
def test_its_interval_is_a_bounded_setting(loop, value):
    assert getattr(Settings(), WIRING[loop]["interval"])
    with pytest.raises(ValidationError, match="must be from"):
        Settings(**{WIRING[loop]["interval"]: value})


def test_a_command_runs_it_once(loop, repo, run):
    assert len(ticks(run(WIRING[loop]["command"], "--tracker", "local").err)) == 1


def test_the_daemon_schedules_it_at_the_interval_that_the_repository_now_sets(loop, repo, run, monkeypatch):
    intervals = []

    def schedule(interval, tick, is_stopping):
        for hours in (2, 3):
            repo.write(".memory-backlog.toml", f'{WIRING[loop]["interval"]} = "{hours}h"')
            tick(False)
            intervals.append(interval().total_seconds() / 3600)

    monkeypatch.setattr("memory_backlog.cli.daemon.run_every", schedule)
    assert len(ticks(run("daemon", "--tracker", "local").err)) == 2
    assert intervals == [2, 3]


def test_the_kill_switch_is_at_the_top_of_its_tick(loop, home):
    """With settings under which any other first step would raise."""
    asked = []
    hopeless = Settings(directory=home / "absent", clone=True, app_id="1")
    assert getattr(memory_backlog, loop)(hopeless, asked.append).tick().status == "disabled"
    assert asked == [WIRING[loop]["worker"]]


def test_it_has_a_functional_area(loop):
    assert sum(loop in area["loops"] for area in source.areas().values()) == 1
