"""`status` for every repository that `tick --clone` would cover."""

from collections.abc import Iterator
from datetime import datetime

from memory_backlog.backlog.report import Report, gather
from memory_backlog.config.settings import Settings
from memory_backlog.errors import Failure, explain
from memory_backlog.loop.fleet import find_fleet
from memory_backlog.progress import Advance
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import require_setup


def gather_each(
    given: Settings, offline: bool, now: datetime, advance: Advance
) -> Iterator[tuple[str, Report | Failure]]:
    """Yields each repository's name with its report, or with why there is none. One failure stops no other."""
    require_setup(given)
    fleet = find_fleet(given, account := Account(given))
    yield from ((owner, Failure(message)) for owner, message in fleet.refusals.items())
    for done, one in enumerate(fleet.repositories):
        advance(done, len(fleet.repositories))
        found: Report | Failure
        try:
            found = gather(one, account, offline, now)
        except Exception as error:
            found = Failure(explain(error))
        yield "".join(one.repo), found
