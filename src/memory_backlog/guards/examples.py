"""Runs a guard's own examples, so that no guard is silently dead."""

import os
from collections.abc import Iterator
from copy import copy

from memory_backlog.guards.activity import Activity
from memory_backlog.guards.guard import Example, Guard
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds import KINDS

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
        for name, part in _single_matchers(guard):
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
    judge = Judge([guard], _ROOT)
    breaches = judge.breaches(activity)
    if judge.too_slow:
        raise TimeoutError
    return bool(breaches)


def _activity(example: Example) -> Activity:
    return next(kind for kind in KINDS.values() if kind.example_keys[0] in example.keys).act_out(example.keys, _ROOT)


def _single_matchers(guard: Guard) -> Iterator[tuple[str, Guard]]:
    """Copies of the guard that each keep one matcher, with the name that a message gives it."""
    for matcher in guard.matchers:
        alike = [one for one in guard.matchers if one.kind == matcher.kind]
        part = copy(guard)
        part.matchers = [matcher]
        yield f"[[{matcher.kind}]]" + (f" number {alike.index(matcher) + 1}" if len(alike) > 1 else ""), part
