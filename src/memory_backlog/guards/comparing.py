"""Guards against each other: whether one holds another's rule, or forbids what another requires."""

from collections.abc import Iterator, Sequence

from memory_backlog.guards.examples import stops
from memory_backlog.guards.guard import Example, Guard
from memory_backlog.guards.kinds.step import StepMatcher


def stops_for_the_same_reason(one: Guard, other: Guard, example: Example) -> bool:
    """Any step stops "a change, then a commit". So the steps of `one` that `other` does not want are run first."""
    *before, last = example.items
    runs = [run.items[0] for step in _steps(one) for run in _runs(step)]
    unwanted = [run for run in runs if stops(other, Example([*before, run, last]))]
    return stops(one, Example([*before, *unwanted, last]))


def clashes(guards: Sequence[Guard], root: str) -> Iterator[tuple[Guard, str]]:
    """Each guard with a step that no agent can pass in the checkout at `root`, and why."""
    applying = [guard for guard in guards if guard.applies_in(root)]
    bans = [guard for guard in applying if guard.action == "deny" and guard.is_for(["hook"]) and not _steps(guard)]
    for guard in applying:
        for step in _steps(guard):
            if all(found := [next((ban for ban in bans if stops(ban, run)), None) for run in _runs(step)]):
                names = " and ".join(dict.fromkeys(ban.name for ban in found if ban))
                yield guard, f"its step needs {step}, which {names} forbids, so no agent can pass it (change either)"


def _steps(guard: Guard) -> list[StepMatcher]:
    return [matcher for matcher in guard.matchers if isinstance(matcher, StepMatcher)]


def _runs(step: StepMatcher) -> list[Example]:
    return [Example([{"command": f"cd './{(*step.folders, '')[0]}' && {command}"}]) for command in step.commands]
