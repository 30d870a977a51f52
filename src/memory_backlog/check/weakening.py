"""A change is judged by its own guards and settings, so the reviewer is told when it weakens them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from memory_backlog.agents.agent import Agent
from memory_backlog.agents.hooks_file import Hook, hooks_in, is_guard_hook, parse_settings
from memory_backlog.agents.registry import AGENTS
from memory_backlog.check.change import Change
from memory_backlog.check.findings import Finding
from memory_backlog.errors import FileError
from memory_backlog.guards.examples import stops
from memory_backlog.guards.guard import Guard, guard_name
from memory_backlog.guards.kinds.matcher import PLACES
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.proof.guard_trials import GuardTrial

_STRENGTH = {"remind": 0, "ask": 1, "deny": 2}
"""By what `check` does with a match: nothing, a warning, an error."""


def former_guards(change: Change) -> Iterator[Guard]:
    """The guards that the change edits or removes, as they were."""
    for path, data in change.before(guard_name).items():
        with suppress(FileError):  # a guard that was broken stopped nothing
            yield parse_guard(guard_name(path) or "", data)


def check_weakened(change: Change, trials: Mapping[str, GuardTrial]) -> Iterator[Finding]:
    for old in former_guards(change):
        yield from (Finding(old.path, 1, "warning", loss) for loss in _losses(old, trials.get(old.name)))
    for guard in (trial.guard for trial in trials.values() if trial.guard):
        if (gone := change.paths.intersection(guard.if_exists)) and not guard.applies_in(str(change.snapshot.root)):
            yield Finding(guard.path, 1, "warning", f"the guard {guard.name} is off, now that {min(gone)} is gone")
    agents = {agent.team_file: name for name, agent in reversed(AGENTS.items())}  # of two that share a file, the first
    for path, data in change.before(agents.get).items():
        before, now = _guard_hooks(data.decode(errors="replace")), _guard_hooks(change.snapshot.text(path))
        if lost := sorted(_no_longer_hooked(AGENTS[agents[path]], before, now)):
            loss = f"the guard hook no longer runs on {', '.join(lost)} for the team"
            cure = f"undo that, or run `memory-backlog init --agent {agents[path]}`"
            yield Finding(path, 1, "warning", f"{loss} ({cure})")


def _losses(old: Guard, trial: GuardTrial | None) -> Iterator[str]:
    if not trial:
        yield f"the guard {old.name} is removed"
    elif new := trial.guard:  # one that is broken now is an error already
        if _STRENGTH[new.action] < _STRENGTH[old.action]:
            yield f"the guard {old.name} is softened from {old.action} to {new.action}"
        if places := [place for place in PLACES if old.is_for([place]) and place not in new.where]:
            yield f"the guard {old.name} no longer holds in: {', '.join(places)}"
        if new.if_exists and not (old.if_exists and set(old.if_exists) <= set(new.if_exists)):
            yield f"the guard {old.name} now holds only if there is {' or '.join(new.if_exists)}"
        lost = (example for example in old.stops if stops(old, example) and not stops(new, example))
        yield from (f"the guard {old.name} no longer stops {example}" for example in lost)


def _guard_hooks(text: str) -> list[Hook]:
    """An agent runs no hook from settings that it cannot read."""
    try:
        settings = parse_settings(text)
    except FileError:
        return []
    return [] if settings.get("disableAllHooks") else list(filter(is_guard_hook, hooks_in(settings)))


def _no_longer_hooked(agent: Agent, before: list[Hook], now: list[Hook]) -> Iterator[str]:
    """Each event that is gone, and each tool that an event's matcher has stopped naming."""
    for event in {hook.event for hook in before}:
        if not any(hook.event == event for hook in now):
            yield event
        elif event in agent.events:
            for tool in _tools_in(agent.events[event].matcher):
                if _runs_on(before, event, tool) and not _runs_on(now, event, tool):
                    yield f"{event} of {tool}"


def _runs_on(hooks: list[Hook], event: str, tool: str) -> bool:
    """A matcher that names no tool, such as `*`, is for all of them."""
    matchers = (_tools_in(hook.matcher) for hook in hooks if hook.event == event)
    return any(tool in tools or not tools for tools in matchers)


def _tools_in(matcher: str | None) -> list[str]:
    return re.findall(r"\w+", str(matcher or ""))
