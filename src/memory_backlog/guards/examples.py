"""Runs a guard's own examples, so that no guard is silently dead."""

import os
from copy import copy

from memory_backlog.guards.activity import Activity, CommitMessage, FileWrite, added_lines
from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.guard import Example, Guard
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.shell.walk import read_call

_ROOT = os.path.abspath("/repository")  # where the examples are imagined to run


def faults(guard: Guard) -> list[str]:
    """Why the guard does not pass, in one sentence each. A guard that passes has none."""
    found = [
        f"it has no example in {key} (add one under [examples])"
        for key, examples in (("stops", guard.stops), ("allows", guard.allows))
        if not examples
    ]
    stopping = [_activity(example) for example in guard.stops]
    try:
        for example, activity in zip(guard.stops, stopping, strict=True):
            if not _matches(guard, activity):
                found.append(f"it does not stop {example}, which is in stops")
        found += [f"it stops {one}, which is in allows" for one in guard.allows if _matches(guard, _activity(one))]
        for name, part in _single_matchers(guard).items():
            if stopping and not any(_matches(part, activity) for activity in stopping):
                found.append(f"{name} matches no example in stops (mend it, or add an example for it)")
    except TimeoutError:
        found.append("a pattern takes over a second on an example (avoid a repeat inside a repeat, such as (a+)+)")
    return found


def stops(guard: Guard, example: Example) -> bool:
    """Whether the guard stops the example, which may be another guard's."""
    try:
        return _matches(guard, _activity(example))
    except TimeoutError:
        return False


def _matches(guard: Guard, activity: Activity) -> bool:
    judge = Judge([guard], _ROOT, mirror_dir=lambda: _ROOT)  # no path from the root is in that folder
    breaches = judge.breaches(activity)
    if judge.too_slow:
        raise TimeoutError
    return bool(breaches)


def _activity(example: Example) -> Activity:
    keys = example.keys
    if "command" in keys:
        return read_call(keys["command"], _ROOT, NoDisk(keys.get("branch")))
    if "commit" in keys:
        return Activity(messages=[CommitMessage(keys["commit"])])
    path = os.path.normpath(os.path.join(_ROOT, keys["path"]))
    return Activity(writes=[FileWrite(path, keys.get("on", "change"), added_lines(path, "", keys.get("adds", "")))])


def _single_matchers(guard: Guard) -> dict[str, Guard]:
    """Copies of the guard that each keep one matcher, by the name that a message gives it."""
    parts = {}
    for kind in ("command", "file", "commit"):
        matchers = getattr(guard, f"{kind}s")
        for number, matcher in enumerate(matchers, 1):
            part = copy(guard)
            part.commands, part.files, part.commits = [], [], []
            setattr(part, f"{kind}s", [matcher])
            parts[f"[[{kind}]] number {number}" if len(matchers) > 1 else f"[[{kind}]]"] = part
    return parts
