"""Runs a guard's own examples, so that no guard is silently dead."""

import os
from collections.abc import Iterator
from copy import copy
from typing import Any

from memory_backlog.guards.activity import Activity
from memory_backlog.guards.guard import Example, Guard
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds import KINDS
from memory_backlog.guards.kinds.matcher import HOOK, Matcher
from memory_backlog.guards.steps import ImaginedSteps

_ROOT = os.path.abspath("/repository")  # where the examples are imagined to run


def faults(guard: Guard) -> list[str]:
    """Why the guard does not pass, in one sentence each. A guard that passes has none."""
    found = [
        f"it has no example in {key} (add one under [examples])"
        for key, examples in (("stops", guard.stops), ("allows", guard.allows))
        if not examples
    ]
    stopping = [(example, _act_out(example)) for example in guard.stops]
    try:
        found += [f"it does not stop {one}, which is in stops" for one, acts in stopping if not _matches(guard, acts)]
        found += [f"it stops {one}, which is in allows" for one in guard.allows if _matches(guard, _act_out(one))]
        for name, matcher in _named_matchers(guard):
            part = copy(guard)
            part.matchers = [matcher]
            if stopping and not any(_matches(part, acts) for _, acts in stopping):
                found.append(f"{name} matches no example in stops (mend it, or add an example for it)")
            if reason := _why_never_judged(guard, matcher):
                found.append(f"{name} can never match, as {reason}")
    except TimeoutError:
        found.append("a pattern takes over a second on an example (avoid a repeat inside a repeat, such as (a+)+)")
    return found


def stops(guard: Guard, example: Example) -> bool:
    """Whether the guard stops the example, which may be another guard's."""
    try:
        return _matches(guard, _act_out(example))
    except TimeoutError:
        return False


def _why_never_judged(guard: Guard, matcher: Matcher) -> str | None:
    if guard.is_personal and not (HOOK in guard.where and HOOK in matcher.places):
        return "a personal guard holds only in the agent's hook, which sees one call at a time"
    if set(guard.where).isdisjoint(matcher.places):
        return f"it is judged only in {' and '.join(matcher.places)}, which `where` leaves out"
    return None


def _act_out(example: Example) -> list[tuple[Activity, bool]]:
    """What each thing does, and whether it succeeds. If the example ends with a file, its files are one change."""
    acts = [(_activity(item), item.get("exit", 0) == 0) for item in example.items]
    if "path" in example.items[-1]:
        writes = [act.writes[0] for (act, _), item in zip(acts, example.items, strict=True) if "path" in item]
        acts[-1] = Activity(writes=writes, changed={write.path_from(_ROOT) or "" for write in writes}), True
    return acts


def _activity(item: dict[str, Any]) -> Activity:
    return next(kind for kind in KINDS.values() if kind.example_keys[0] in item).act_out(item, _ROOT)


def _matches(guard: Guard, acts: list[tuple[Activity, bool]]) -> bool:
    """The last thing is judged, after the others have happened."""
    judge = Judge([guard], _ROOT, steps=(steps := ImaginedSteps()))
    for activity, succeeded in acts[:-1]:
        if activity.is_finish:
            judge.breaches(activity)
        steps.note_start(activity, judge)
        steps.note_end("succeeded" if succeeded else "failed", judge)
    breaches = judge.breaches(acts[-1][0])
    if judge.timeouts:
        raise TimeoutError
    return bool(breaches)


def _named_matchers(guard: Guard) -> Iterator[tuple[str, Matcher]]:
    """Each matcher, with the name that a message gives it."""
    for matcher in guard.matchers:
        alike = [one for one in guard.matchers if one.kind == matcher.kind]
        yield f"[[{matcher.kind}]]" + (f" number {alike.index(matcher) + 1}" if len(alike) > 1 else ""), matcher
