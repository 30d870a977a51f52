"""The settings that shape a decision."""

from dataclasses import dataclass, field
from datetime import timedelta

from memory_backlog.redaction import Rules


@dataclass(frozen=True, slots=True)
class Policy:
    max_issues: int = 5
    max_open_issues: int | None = None
    max_strikes: int = 3
    cooldown: timedelta = timedelta(hours=24)
    auto_verdicts: bool = True
    bot_logins: frozenset[str] = frozenset()
    """In lower case, without `[bot]`."""
    redaction: Rules = field(default_factory=Rules)
    is_local: bool = False
    """Whether the tracker is the local one."""
