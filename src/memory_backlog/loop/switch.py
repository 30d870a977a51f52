"""The kill switch."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import Settings
from memory_backlog.git.locate import find_checkout
from memory_backlog.loop.result import TickStatus
from memory_backlog.mirror.entry import issue_name
from memory_backlog.planning.tracker import Tracker

WORKER_NAME = "memory_backlog"
NAP = 1.0
"""How long a wait may go on after the switch is thrown."""

_RESUME = "(`memory-backlog resume` ends the pause)"


class Stopped(Exception):
    def __init__(self, status: TickStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def pause_file(given: Settings) -> Path | None:
    if given.pause_file:
        return Path(os.path.expanduser(given.pause_file))
    location = None if given.clone else find_checkout(given.directory)
    return location.private_dir / "pause" if location else None


@dataclass(frozen=True, slots=True)
class KillSwitch:
    given: Settings
    enabled_cb: Callable[[str], bool] | None = None
    nap: Callable[[float], None] = time.sleep

    def check(self, root: Path | None = None, tracker: Tracker | None = None) -> None:
        """Raises `Stopped` if any switch is thrown. A tick passes its checkout and its tracker once it has them."""
        self._check_locally()
        if not (resolve(self.given, root) if root else self.given).enabled:
            raise Stopped("config_disabled", "the setting enabled is false")
        if tracker and (pauses := tracker.pauses()):
            raise Stopped("disabled", f"paused by issue {issue_name(pauses[0])} {_RESUME}")

    def why_thrown(self, root: Path | None = None, tracker: Tracker | None = None) -> str | None:
        try:
            self.check(root, tracker)
        except Stopped as stop:
            return str(stop)
        return None

    def sleep(self, seconds: float) -> None:
        """Raises `Stopped` as soon as a switch on this machine is thrown, even with no seconds to wait."""
        for _ in range(int(seconds // NAP)):
            self.nap(NAP)
            self._check_locally()
        self.nap(seconds % NAP)
        self._check_locally()

    def _check_locally(self) -> None:
        if self.enabled_cb and not self.enabled_cb(WORKER_NAME):
            raise Stopped("disabled", "stopped by a signal, or by enabled_cb")
        if (path := pause_file(self.given)) and path.exists():
            raise Stopped("disabled", f"paused by {path} {_RESUME}")
