"""The repositories that one run covers, and a tick for each."""

import random
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import Settings
from memory_backlog.errors import Failure, UsageError, explain
from memory_backlog.git.command import Git
from memory_backlog.git.locate import locate
from memory_backlog.logs import log
from memory_backlog.loop.result import Journal, TickResult, Totals
from memory_backlog.loop.run import Run
from memory_backlog.loop.switch import KillSwitch, Stopped
from memory_backlog.loop.tick import tick
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import chosen_repo


class Fleet(NamedTuple):
    repositories: list[Settings]
    """The run's settings, narrowed to each repository in turn."""
    refusals: dict[str, str]
    """Why the repositories of an owner that installed the App could not be listed, by owner."""


def is_fleet(given: Settings) -> bool:
    """Whether a run may cover several repositories: a list of them, or all of an App's."""
    return given.clone and (len(given.repo) > 1 or (not given.repo and given.tracker != "local"))


def find_fleet(given: Settings, account: Account, sleep: Callable[[float], None] = time.sleep) -> Fleet:
    if not is_fleet(given):
        return Fleet([given] if not given.shard or given.shard.holds(_only_name(given)) else [], {})
    reach = account.reach(sleep)
    ours = [name for name in reach.names if not given.shard or given.shard.holds(name)]
    return Fleet([given.model_copy(update={"repo": (name,)}) for name in ours], reach.refusals)


def tick_all(given: Settings, enabled_cb: Callable[[str], bool], run: Run) -> Iterator[TickResult]:
    """Yields each result as it is ready, and logs their totals last. Wrong settings for the whole run are raised."""
    results: list[TickResult] = []
    try:
        for result in _tick_each(given, enabled_cb, run):
            results.append(result)
            yield result
    except UsageError as error:
        results.append(_failed(",".join(given.repo), explain(error)))
        raise
    finally:
        totals = Totals(results)
        troubled = {"failed": totals.failed, "partial": totals.partial}
        log("run", "info", is_in_the_report=True, repositories=len(results), **troubled, **totals.counts)


def for_a_retry(given: Settings, last: Totals) -> Settings:
    """Narrows a run to the repositories that had trouble, so that a retry files no more issues in the others."""
    names = (*last.failed, *last.partial)
    are_repositories = names and all("/" in name for name in names)  # an owner's must be listed again
    return given.model_copy(update={"repo": names}) if is_fleet(given) and are_repositories else given


def _tick_each(given: Settings, enabled_cb: Callable[[str], bool], run: Run) -> Iterator[TickResult]:
    switch = KillSwitch(given, enabled_cb)
    try:
        if not given.repo:
            switch.check()  # listing an App's repositories takes requests, which a run that is switched off never makes
        repositories, refusals = find_fleet(given, run.account, switch.sleep)
    except Stopped:
        repositories, refusals = [given], {}  # its tick says why
    except UsageError:
        raise
    except Failure as error:
        repositories, refusals = [], {"": explain(error)}
    yield from (_failed(owner, reason) for owner, reason in refusals.items())
    if len(repositories) * given.max_issues_per_tick > run.quota.issues:
        random.shuffle(repositories)  # the first ones get the most, and a run remembers nothing of the last
    for index, one in enumerate(repositories, 1):
        run.repositories_to_come = len(repositories) - index
        try:
            yield tick(KillSwitch(one, enabled_cb), run)
        except Exception as error:
            if isinstance(error, UsageError):
                if len(repositories) == 1:
                    raise
                run.account.require_credentials()  # without these, every repository would fail alike
            yield _failed(",".join(one.repo), explain(error))


def _only_name(given: Settings) -> str:
    if given.clone:
        return "".join(given.repo)
    root = locate(given.directory).root
    return chosen_repo(resolve(given, root), Git(root)) or root.name


def _failed(repo: str, reason: str) -> TickResult:
    journal = Journal(TickResult(repo, "failed"))
    journal.problem("", reason)
    return journal.finish()
