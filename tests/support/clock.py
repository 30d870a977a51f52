"""Waiting that takes no time."""

import time


class Naps(list):
    """Stands in for `time.sleep`: it notes each wait, and moves the monotonic clock on by that much."""

    def __init__(self, monkeypatch):
        super().__init__()
        real = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: real() + sum(self))

    def __call__(self, seconds):
        self.append(seconds)
