"""What the ticks of one run share, when it covers several repositories."""

from collections.abc import Callable
from dataclasses import dataclass, field

from memory_backlog.loop.writer import Quota
from memory_backlog.progress import Advance, no_advance
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import Workspace


@dataclass(slots=True)
class Run:
    account: Account
    is_dry: bool = False
    progress: Advance = no_advance
    quota: Quota = field(default_factory=Quota)
    afterwards: Callable[[Workspace], None] | None = None
    """Is shown each checkout after its tick, while a temporary clone still exists."""
    repositories_to_come: int = 0

    @property
    def share(self) -> int:
        """How many issues the current repository may create. One is kept back for each that comes after it."""
        left = self.quota.issues
        return max(min(left, 1), left - self.repositories_to_come)
