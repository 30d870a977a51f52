"""Holding a change against the guards: its added lines, its paths and its commit messages."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from memory_backlog.check.change import Change, is_merging
from memory_backlog.check.exemptions import Exemptions
from memory_backlog.check.findings import Finding
from memory_backlog.check.matches import Match, Work, matches
from memory_backlog.config.project import Project
from memory_backlog.errors import FileError, UsageError
from memory_backlog.git.command import Git
from memory_backlog.guards.examples import stops
from memory_backlog.guards.guard import Guard, guard_name, guard_path
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.progress import Advance
from memory_backlog.proof.guard_trials import GuardTrial

_STRENGTH = {"remind": 0, "ask": 1, "deny": 2}
"""By what `check` does with a match: nothing, a warning, an error."""


def check_breaches(
    project: Project,
    trials: Mapping[str, GuardTrial],
    change: Change | None,
    messages: Mapping[str, str],
    advance: Advance,
) -> Iterator[Finding]:
    """`messages` are the commit messages, each by the place where it is reported."""
    guards = [trial.guard for trial in trials.values() if trial.guard and trial.guard.action != "remind"]
    names = {guard.name for guard in guards}
    former = [old for old in _before(change) if old.name in names] if change else []
    exemptions = Exemptions(str(project.root), project.mirror_dir)
    judge, former_judge = (Judge(some, str(project.root), exemptions) for some in (guards, former))
    git, work = Git(project.root), Work(messages, change.diffs if change and not change.is_merge else [])
    now, before = (
        {(one.breach.guard.name, one.place, one.line): one for one in next(matches(git, each, [work], advance))}
        for each in (judge, former_judge)
    )
    yield from (_finding(match, sees_messages=bool(messages)) for match in now.values())
    for name, place, line in before.keys() - now.keys():
        yield Finding(place, line, "warning", f"this passes only because the change edits the guard {name}")
    for name in judge.too_slow:
        yield Finding(
            guard_path(name), 1, "error", "a pattern took over a second, so the guard was passed over (simplify it)"
        )


def check_weakened(change: Change, trials: Mapping[str, GuardTrial]) -> Iterator[Finding]:
    """A change is judged by its own guards, so the reviewer is told when it weakens one."""
    for old in _before(change):
        yield from (Finding(old.path, 1, "warning", loss) for loss in _losses(old, trials.get(old.name)))


def read_message(root: Path, file: Path) -> dict[str, str]:
    """The message that git will commit, by its file's name. A merge has none to judge, and neither has an empty one."""
    try:
        text = file.read_bytes().decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    except OSError as error:
        raise UsageError(f"--message {file}: {error.strerror}") from None
    git = Git(root)
    above_scissors = re.split(r"(?m)^\S+ -{24} >8 -{24}$", text)[0]
    message = git("stripspace", "--strip-comments", stdin=above_scissors.encode())
    return {str(file): message} if message and not is_merging(git) else {}


def _before(change: Change) -> Iterator[Guard]:
    """The guards that the change edits or removes, as they were."""
    for path, data in change.before(guard_name).items():
        with suppress(FileError):  # a guard that was broken stopped nothing
            yield parse_guard(guard_name(path) or "", data)


def _finding(match: Match, sees_messages: bool) -> Finding:
    place, line, guard = match.place, match.line, match.breach.guard
    said, exception = " ".join(guard.message.split()), f"`memory-backlog: allow {guard.name}`"
    if guard.action == "ask":
        return Finding(place, line, "warning", f"{said} (guard {guard.name})")
    if match.is_allowed:
        return Finding(place, line, "warning", f"{said} (guard {guard.name}, allowed by a commit message)")
    advice = f"put the line {exception} in a commit message"
    if not sees_messages:
        advice += ", and skip this hook, which runs before the message is written"
    return Finding(place, line, "error", f"{said} (guard {guard.name}; for a deliberate exception, {advice})")


def _losses(old: Guard, trial: GuardTrial | None) -> Iterator[str]:
    if not trial:
        yield f"the guard {old.name} is removed"
    elif new := trial.guard:  # one that is broken now is an error already
        if _STRENGTH[new.action] < _STRENGTH[old.action]:
            yield f"the guard {old.name} is softened from {old.action} to {new.action}"
        lost = (example for example in old.stops if stops(old, example) and not stops(new, example))
        yield from (f"the guard {old.name} no longer stops {example}" for example in lost)
