"""Pausing every deployment with an issue, and ending that pause."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from memory_backlog.config.keys import Keys
from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import Settings
from memory_backlog.errors import Failure, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import find_checkout, locate
from memory_backlog.loop.writer import Quota, Writer
from memory_backlog.planning.issue import PAUSE_LABEL, Reason
from memory_backlog.planning.wording import PAUSE_ISSUE
from memory_backlog.trackers.auth import Account, Reach
from memory_backlog.workspace import chosen_repo, open_tracker


class Switched(NamedTuple):
    repo: str | None
    """None for the local tracker."""
    issues: list[str]
    """The addresses of the pause issues that now stand, or that were ended."""
    problem: str | None = None


def pause_all(given: Settings) -> Iterator[Switched]:
    return _on_each_tracker(given, _open_pause)


def resume_all(given: Settings) -> Iterator[Switched]:
    return _on_each_tracker(given, _end_pauses)


def _on_each_tracker(given: Settings, act: Callable[[Writer], list[str]]) -> Iterator[Switched]:
    """Covers every shard: whoever reaches for the switch wants all of it to stop."""
    account, quota = Account(given), Quota()
    settings: Keys = given
    if location := find_checkout(given.directory):
        with suppress(UsageError):  # a broken settings file must not stand between an operator and the switch
            settings = resolve(given, location.root)
    is_named = settings.tracker != "local" and (settings.repo or not location)
    git = Git(given.directory if is_named else locate(given.directory).root)
    reach = account.reach() if is_named else Reach([], {})
    yield from (Switched(owner, [], reason) for owner, reason in reach.refusals.items())
    for repo in reach.names if is_named else [chosen_repo(settings, git)]:
        try:
            with open_tracker(settings, repo, git, account, time.sleep, read_only=False) as (tracker, _):
                yield Switched(repo, act(Writer(tracker, settings, quota=quota)))
        except UsageError:
            raise
        except Failure as error:
            yield Switched(repo, [], str(error))


def _open_pause(writer: Writer) -> list[str]:
    tracker = writer.tracker
    if not (issue := next(iter(tracker.look_up(tracker.pauses())), None)):
        writer.provide_labels(PAUSE_ISSUE.labels)
        issue = writer.write(lambda: tracker.create(PAUSE_ISSUE))
    if PAUSE_LABEL not in issue.labels:
        raise Failure(f"{issue.url} lacks its label, as the token may not set one")
    return [issue.url]


def _end_pauses(writer: Writer) -> list[str]:
    tracker = writer.tracker
    pauses = tracker.look_up(tracker.pauses())
    for issue in pauses:
        if issue.marks or issue.labels != {PAUSE_LABEL}:  # somebody labelled an issue that has a life of its own
            writer.write(partial(tracker.remove_label, issue.id, PAUSE_LABEL))
        else:
            writer.write(partial(tracker.update, issue.id, tracker.thread(issue.id).body, Reason.COMPLETED))
    return [issue.url for issue in pauses]
