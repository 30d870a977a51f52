"""One run: a tick for each repository."""

import random
from collections.abc import Callable, Iterator

from memory_backlog.config.settings import Settings
from memory_backlog.config.shapes import RUN_LIMIT
from memory_backlog.errors import Failure, UsageError, explain
from memory_backlog.loop.apply import Progress
from memory_backlog.loop.result import Journal, TickResult
from memory_backlog.loop.run import Run
from memory_backlog.loop.switch import KillSwitch
from memory_backlog.loop.tick import tick
from memory_backlog.trackers.auth import Account


def each_repository(settings: Settings, account: Account) -> list[Settings]:
    """The settings of each repository that a run covers. Only a run that clones covers more than one."""
    if not settings.clone or (settings.tracker == "local" and not settings.repo):
        return [settings]
    return [settings.model_copy(update={"repo": (repo,)}) for repo in account.repositories()]


def tick_all(
    settings: Settings, enabled_cb: Callable[[str], bool], dry_run: bool, progress: Progress
) -> Iterator[TickResult]:
    """Yields each result as it is ready. One repository that fails stops no other."""
    run = Run(Account(settings), dry_run, progress)
    try:
        # Listing an App's repositories takes requests, which a run that is switched off must not make.
        may_list = settings.repo or not KillSwitch(settings, enabled_cb).why_thrown()
        repositories = each_repository(settings, run.account) if may_list else [settings]
    except UsageError:
        raise
    except Failure as error:
        yield _failed("", error)
        return
    if len(repositories) * settings.max_issues_per_tick > RUN_LIMIT:
        random.shuffle(repositories)  # the first ones get the most, and a run remembers nothing of the last
    for index, one in enumerate(repositories, 1):
        run.repositories_to_come = len(repositories) - index
        try:
            yield tick(KillSwitch(one, enabled_cb), run)
        except Exception as error:
            if len(repositories) == 1:
                raise
            run.account.require_credentials()  # without these, every repository would fail alike
            yield _failed(one.repo[0], error)


def _failed(repo: str, error: Exception) -> TickResult:
    journal = Journal(TickResult(repo, "failed"))
    journal.problem("", explain(error))
    return journal.result
