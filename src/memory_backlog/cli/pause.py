"""`pause` and `resume`"""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from memory_backlog import files
from memory_backlog.cli.output import say
from memory_backlog.config.settings import Settings, labels_of, load_settings, settings_for
from memory_backlog.errors import Failure, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import find_checkout, locate
from memory_backlog.loop.switch import pause_file
from memory_backlog.loop.writer import Pace, Writer
from memory_backlog.planning.issue import PAUSE_LABEL, Reason
from memory_backlog.planning.wording import PAUSE_DRAFT
from memory_backlog.trackers.auth import Account
from memory_backlog.trackers.github import GitHubTracker
from memory_backlog.trackers.local import LocalTracker
from memory_backlog.workspace import chosen_repo, utc_now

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


def _on_each_tracker(settings: Settings, act: Callable[[Writer], None]) -> int:
    account, pace, code = Account(settings), Pace(), 0
    if location := find_checkout(settings.directory):
        with suppress(UsageError):  # a broken settings file must not stand between an operator and the switch
            settings, _ = settings_for(location.root, settings)
    if settings.tracker != "local" and (settings.repo or not location):
        repos = account.repositories()
    elif repo := chosen_repo(settings, Git(root := locate(settings.directory).root)):
        repos = [repo]
    else:
        act(Writer(LocalTracker(root, labels_of(settings), utc_now), settings))
        return 0
    for repo in repos:
        try:
            with closing(account.client(repo, settings)) as client:
                act(Writer(GitHubTracker(client, repo, labels_of(settings)), settings, pace=pace))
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
    where = tracker.site().name if tracker.site().url else "ticks on the local tracker (and no others)"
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
