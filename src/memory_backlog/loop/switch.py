"""The kill switch."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from memory_backlog.config.settings import Settings, settings_for
from memory_backlog.git.locate import find_checkout
from memory_backlog.loop.result import TickStatus
from memory_backlog.mirror.entry import issue_name
from memory_backlog.planning.tracker import Tracker

WORKER_NAME = "memory_backlog"
NAP = 1.0
"""How long a wait may go on after the switch is thrown."""


class Stopped(Exception):
    def __init__(self, outcome: TickStatus, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome


def pause_file(settings: Settings) -> Path | None:
    if settings.pause_file:
        return Path(os.path.expanduser(settings.pause_file))
    location = None if settings.clone else find_checkout(settings.directory)
    return location.private_dir / "pause" if location else None


@dataclass(slots=True)
class Gate:
    """Asks each switch afresh, in order. The later ones are added as a tick gets its checkout and its tracker."""

    settings: Settings
    enabled_cb: Callable[[str], bool] | None = None
    root: Path | None = None
    tracker: Tracker | None = None

    def check(self) -> None:
        self._check_locally()
        if not (settings_for(self.root, self.settings)[0] if self.root else self.settings).enabled:
            raise Stopped("config_disabled", "the setting enabled is false")
        if self.tracker and (pauses := self.tracker.pauses()):
            raise Stopped(
                "disabled", f"paused by issue {issue_name(pauses[0])} (`memory-backlog resume` ends the pause)"
            )

    def why_closed(self) -> str | None:
        try:
            self.check()
        except Stopped as stop:
            return str(stop)
        return None

    def sleep(self, seconds: float) -> None:
        while seconds > NAP:
            time.sleep(NAP)
            seconds -= NAP
            self._check_locally()
        time.sleep(seconds)

    def _check_locally(self) -> None:
        if self.enabled_cb and not self.enabled_cb(WORKER_NAME):
            raise Stopped("disabled", "stopped by a signal, or by enabled_cb")
        if (path := pause_file(self.settings)) and path.exists():
            raise Stopped("disabled", f"paused by {path} (`memory-backlog resume` ends the pause)")
