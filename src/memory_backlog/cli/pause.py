"""`pause` and `resume`"""

from collections.abc import Callable, Iterable

import click

from memory_backlog import files
from memory_backlog.cli.options import tracker_option
from memory_backlog.cli.output import say
from memory_backlog.config.settings import load_settings
from memory_backlog.errors import UsageError
from memory_backlog.loop.pause import Switched, pause_all, resume_all
from memory_backlog.loop.switch import pause_file
from memory_backlog.planning.issue import PAUSE_LABEL

_OTHER_WAYS = f"Label any open issue {PAUSE_LABEL}, run `pause --local` in the ticking checkout, or send it SIGTERM."


@click.command()
@click.option("--local", is_flag=True, help="Stop only this checkout's ticks, with a file. Needs no network.")
@tracker_option
def pause(local: bool, tracker: str | None) -> int:
    given = load_settings(tracker=tracker)
    if local:
        if not (path := pause_file(given)):
            raise UsageError("--local needs a checkout to keep its file in; run it in one, or set pause_file")
        files.write_text(path.absolute(), "No tick runs while this file exists.\n")
        say(f"by {path}; other checkouts and deployments go on", "paused", "yellow")
        return 0
    results: list[Switched] = []
    try:
        results = _shown(pause_all(given), _show_pause)
    finally:
        if not results or any(one.problem for one in results):
            say(_OTHER_WAYS, "NOT paused.", "red")
    return _conclude(results, "paused")


@click.command()
@tracker_option
def resume(tracker: str | None) -> int:
    given = load_settings(tracker=tracker)
    path = pause_file(given)
    if had_file := path and path.exists():
        path.unlink()
        say(f"this checkout, by removing {path}", "resumed", "green")
    try:
        return _conclude(_shown(resume_all(given), _show_resume), "resumed")
    except UsageError as error:
        if not had_file:
            raise
        # `pause --local` needed no tracker, so taking it back must not fail for want of one.
        say(f"no pause issue was looked for: {error}", "note", "yellow")
        return 0


def _shown(switching: Iterable[Switched], show: Callable[[Switched], None]) -> list[Switched]:
    results = []
    for one in switching:
        if one.problem:
            say(f"{_name(one)}: {one.problem}", "problem", "red")
        else:
            show(one)
        results.append(one)
    return results


def _show_pause(one: Switched) -> None:
    say(f"{_name(one)} by {one.issues[0]}; `memory-backlog resume` ends it", "paused", "yellow")
    _say_who_sees_it(one)


def _show_resume(one: Switched) -> None:
    if one.issues:
        say(f"{_name(one)}, which {' and '.join(one.issues)} had paused", "resumed", "green")
        _say_who_sees_it(one)
    else:
        say(f"{_name(one)} has no pause issue")


def _say_who_sees_it(one: Switched) -> None:
    if not one.repo:
        say("the issue is a file, so other checkouts and `tick --clone` see this once you push it", "note", "yellow")


def _conclude(results: list[Switched], done: str) -> int:
    failed = [_name(one) for one in results if one.problem]
    if len(results) > 1:
        rest = f"; not {done}: {', '.join(failed)}" if failed else "."
        say(f"{len(results) - len(failed)} of {len(results)} {done}{rest}")
    return int(bool(failed))


def _name(one: Switched) -> str:
    return one.repo or "the local tracker (and no other)"
