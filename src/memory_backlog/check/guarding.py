"""Holding a change against the guards: its added lines, its paths and its commit messages."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path

from memory_backlog.check.change import Change, is_merging
from memory_backlog.check.findings import Finding
from memory_backlog.check.matches import ChangeJudge, Match, Work, allow_line
from memory_backlog.check.weakening import former_guards
from memory_backlog.config.project import Project
from memory_backlog.errors import UsageError
from memory_backlog.git.command import Git
from memory_backlog.guards.guard import Guard
from memory_backlog.progress import Advance
from memory_backlog.proof.guard_trials import GuardTrial

_DOINGS = {
    "create": "creating this file",
    "change": "changing this file",
    "delete": "deleting this file",
    None: "this commit message",
}


def check_breaches(
    project: Project,
    trials: Mapping[str, GuardTrial],
    change: Change | None,
    messages: Mapping[str, str],
    places: Collection[str],
    advance: Advance,
) -> Iterator[Finding]:
    """`messages` are the commit messages, each by the place where it is reported. `places` are as in `where`."""
    guards = [trial.guard for trial in trials.values() if trial.guard and trial.guard.action != "remind"]
    names = {guard.name for guard in guards}
    former = [old for old in former_guards(change) if old.name in names] if change else []
    work = Work(change.start if change else None, messages, change.diffs if change and not change.is_merge else [])

    def matches(some: Sequence[Guard]) -> dict[tuple[str, str, int], Match]:
        found = ChangeJudge(project, some, places).matches([work], advance)
        return {(match.breach.guard.name, match.place, match.line): match for match in found}

    now, before = matches(guards), matches(former)
    advice = cache(partial(_exception, work, guards))
    yield from (_finding(match, advice(match.breach.guard)) for match in now.values())
    for name, place, line in before.keys() - now.keys():
        if not before[name, place, line].is_timeout:
            yield Finding(place, line, "warning", f"this passes only because the change edits the guard {name}")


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


def _finding(match: Match, exception: str | None) -> Finding:
    """It gives the place and not the text, since a guard may well be about secrets."""
    guard, what = match.breach.guard, _DOINGS[match.on] if match.breach.line is None else "adding this line"
    said, about = " ".join(guard.message.split()), f"guard {guard.name} matches {what}"
    if match.is_timeout:
        said = "a pattern took over a second here, so not all of the change was held against it"
        about = f"guard {guard.name}; simplify the pattern, or leave this file out of its paths"
    if guard.action == "ask":
        return Finding(match.place, match.line, "warning", f"{said} ({about})")
    if not exception:
        return Finding(match.place, match.line, "warning", f"{said} ({about}; allowed by a commit message)")
    return Finding(match.place, match.line, "error", f"{said} ({about}; for a deliberate exception, {exception})")


def _exception(work: Work, guards: Sequence[Guard], guard: Guard) -> str | None:
    """How to make an exception for this guard, or None if a message has made one."""
    if work.allows(guard):
        return None
    wanted, others = allow_line(guard), set(map(allow_line, guards))
    advice = f"put the line `{wanted}` in a commit message"
    if not work.messages:
        return f"{advice}, and skip this hook, which runs before the message is written"
    for place, message in work.messages.items():
        for number, line in enumerate(map(str.strip, message.split("\n")), 1):
            mentions = "allow" in line.lower() and guard.name.lower() in line.lower()
            if line not in others and (mentions or get_close_matches(line.lower(), [wanted], cutoff=0.85)):
                return f"{advice}; line {number} of {place} comes near, but it must be just that, on a line of its own"
    return advice
