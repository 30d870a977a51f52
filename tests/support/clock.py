"""Waiting that takes no time."""

import time


class Naps:
    """Stands in for `time.sleep`: it moves the monotonic clock on by each wait. Iterating gives the waits."""

    def __init__(self, monkeypatch):
        self._waits, real = [], time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: real() + sum(self))

    def __call__(self, seconds):
        self._waits.append(seconds)

    def __iter__(self):
        return iter(self._waits)
