"""The one way to write to a tracker: paced, behind the kill switch, and sent again only after a rate limit."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from memory_backlog.config.keys import Keys
from memory_backlog.config.setting_types import RUN_LIMIT
from memory_backlog.config.shard import Shard
from memory_backlog.planning.issue import PAUSE_LABEL
from memory_backlog.planning.tracker import Denied, RateLimited, Refused, Tracker
from memory_backlog.planning.wording import label_looks
from memory_backlog.workspace import labels_of

MAX_LABELS = 80
"""With a run's 400 issues, that is within GitHub's 500 creations an hour. GitHub makes further ones itself, grey."""

T = TypeVar("T")


@dataclass(slots=True)
class Quota:
    """What a run may still create, and how fast. Its repositories share one, as they share GitHub's limits."""

    issues: int = RUN_LIMIT
    labels: int = MAX_LABELS
    slowdown: int = 1
    last_write: float = float("-inf")

    @classmethod
    def of(cls, shard: Shard | None) -> "Quota":
        """Shards run side by side on the same credentials, so each gets a part of the numbers and of the speed."""
        shares = shard.of if shard else 1
        return cls(RUN_LIMIT // shares, MAX_LABELS // shares, shares)


@dataclass(slots=True)
class Writer:
    tracker: Tracker
    settings: Keys
    check: Callable[[], None] = lambda: None
    sleep: Callable[[float], None] = time.sleep
    quota: Quota = field(default_factory=Quota)
    _labels_seen_to: set[str] = field(default_factory=set)

    def write(self, send: Callable[[], T]) -> T:
        waited = 0.0
        delay = 0 if self.tracker.site().is_local else self.settings.write_delay.total_seconds()
        while True:
            if (too_soon := self.quota.last_write + delay * self.quota.slowdown - time.monotonic()) > 0:
                self.sleep(too_soon)
            self.check()
            try:
                return send()
            except RateLimited as limit:
                wait = max(1.0, limit.seconds)
                if (waited := waited + wait) > self.settings.max_wait.total_seconds():
                    raise
            finally:
                self.quota.last_write = time.monotonic()
            self.sleep(wait)

    def provide_labels(self, names: Iterable[str]) -> None:
        """The pause label is made too, so that an operator finds it in GitHub's list when it is needed."""
        wanted = [name for name in dict.fromkeys([*names, PAUSE_LABEL]) if name not in self._labels_seen_to]
        room = self.quota.labels
        for name in self.tracker.missing_labels(wanted)[:room] if room else ():
            self.quota.labels -= 1
            self._create_label(name)
        self._labels_seen_to.update(wanted)

    def _create_label(self, name: str) -> None:
        with suppress(Refused, Denied):  # it exists by now, or the issue will come back without it and say so
            self.write(lambda: self.tracker.create_label(name, *label_looks(labels_of(self.settings))[name]))
