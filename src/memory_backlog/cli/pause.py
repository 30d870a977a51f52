"""`pause` and `resume`"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from memory_backlog import files
from memory_backlog.cli.output import say
from memory_backlog.config.keys import Keys
from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import Settings, load_settings
from memory_backlog.errors import Failure, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import find_checkout, locate
from memory_backlog.loop.switch import pause_file
from memory_backlog.loop.writer import Pace, Writer
from memory_backlog.planning.issue import PAUSE_LABEL, Reason
from memory_backlog.planning.wording import PAUSE_DRAFT
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import chosen_repo, open_tracker

_OTHER_WAYS = f"Label any open issue {PAUSE_LABEL}, run `pause --local` in the ticking checkout, or send it SIGTERM."


def pause(local: bool, tracker: str | None) -> int:
    settings = load_settings(tracker=tracker)
    if not local:
        code = 1
        try:
            code = _on_each_tracker(settings, _open_pause)
        finally:
            if code:
                say(_OTHER_WAYS, "NOT paused.", "red")
        return code
    if not (path := pause_file(settings)):
        raise UsageError("--local needs a checkout to keep its file in; run it in one, or set pause_file")
    files.write_text(path.absolute(), "No tick runs while this file exists.\n")
    say(f"by {path}; other checkouts and deployments go on", "paused", "yellow")
    return 0


def resume(tracker: str | None) -> int:
    settings = load_settings(tracker=tracker)
    path = pause_file(settings)
    if not (path and path.exists()):
        return _on_each_tracker(settings, _end_pauses)
    path.unlink()
    say(f"this checkout, by removing {path}", "resumed", "green")
    try:
        return _on_each_tracker(settings, _end_pauses)
    except UsageError as error:  # `pause --local` needed no tracker, so taking it back must not fail for want of one
        say(f"any pause issue is still open: {error}", "note", "yellow")
        return 0


def _on_each_tracker(given: Settings, act: Callable[[Writer], None]) -> int:
    account, pace, code = Account(given), Pace(), 0
    settings: Keys = given
    if location := find_checkout(given.directory):
        with suppress(UsageError):  # a broken settings file must not stand between an operator and the switch
            settings = resolve(given, location.root)
    is_named = settings.tracker != "local" and (settings.repo or not location)
    git = Git(given.directory if is_named else locate(given.directory).root)
    for repo in account.repositories() if is_named else [chosen_repo(settings, git)]:
        try:
            with open_tracker(settings, repo, git, account, time.sleep, read_only=False) as (tracker, _):
                act(Writer(tracker, settings, pace=pace))
        except UsageError:
            raise
        except Failure as error:
            say(f"{repo}: {error}", "problem", "red")
            code = 1
    return code


def _open_pause(writer: Writer) -> None:
    tracker = writer.tracker
    if not (issue := next(iter(tracker.look_up(tracker.pauses())), None)):
        writer.provide_labels(PAUSE_DRAFT.labels)
        issue = writer.write(lambda: tracker.create(PAUSE_DRAFT))
    if PAUSE_LABEL not in issue.labels:
        raise Failure(f"{issue.url} lacks its label, as the token may not set one")
    where = "ticks on the local tracker (and no others)" if tracker.site().is_local else tracker.site().name
    say(f"{where} by {issue.url}; `memory-backlog resume` ends it", "paused", "yellow")


def _end_pauses(writer: Writer) -> None:
    tracker = writer.tracker
    pauses = tracker.look_up(tracker.pauses())
    for issue in pauses:
        if issue.marks or issue.labels != {PAUSE_LABEL}:  # somebody labelled an issue that has a life of its own
            writer.write(partial(tracker.remove_label, issue.id, PAUSE_LABEL))
        else:
            writer.write(partial(tracker.update, issue.id, tracker.thread(issue.id).body, Reason.COMPLETED))
        say(f"{tracker.site().name}, which {issue.url} had paused", "resumed", "green")
    if not pauses:
        say(f"{tracker.site().name} has no pause issue")
