"""What the ticks of one run share, when it covers several repositories."""

from dataclasses import dataclass, field

from memory_backlog.config.shapes import RUN_LIMIT
from memory_backlog.loop.apply import Progress
from memory_backlog.loop.writer import Pace
from memory_backlog.trackers.auth import Account


@dataclass(slots=True)
class Run:
    account: Account
    is_dry: bool = False
    progress: Progress = lambda done, total: None
    pace: Pace = field(default_factory=Pace)
    created: int = 0
    repositories_to_come: int = 0

    @property
    def allowance(self) -> int:
        """How many issues the current repository may create. One is kept back for each that comes after it."""
        left = RUN_LIMIT - self.created
        return max(min(left, 1), left - self.repositories_to_come)
