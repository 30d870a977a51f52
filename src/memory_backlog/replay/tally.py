"""What guards would have stopped in the past: in the latest commits, and in the calls that Claude Code recorded."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from threading import Event
from typing import NamedTuple

from memory_backlog.check.matches import ChangeJudge
from memory_backlog.config.project import Project
from memory_backlog.git import blame, diffs
from memory_backlog.git.checkout import commit_of
from memory_backlog.git.command import Git
from memory_backlog.git.locate import find_checkout
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.kinds.matcher import COMMIT, HOOK, PULL_REQUEST, Breach
from memory_backlog.guards.kinds.step import FINISH
from memory_backlog.progress import Advance, Progress, no_progress
from memory_backlog.redaction import Rules, redact
from memory_backlog.replay.calls import judged_calls
from memory_backlog.replay.commits import read_commits
from memory_backlog.retry import RetryPolicy

MAX_COMMITS = 1000
LATEST = 5
WIDTH = 200
IN_HISTORY = COMMIT, PULL_REQUEST
"""Pull requests leave no record in git, so a guard for them is tried on each commit."""

_LACKS_FILES = (
    "this clone lacks old files, so guards on those are not counted in commits"
    " (a partial clone must reach its remote, and a shallow one needs `git fetch --unshallow`)"
)


class Stopped(Exception):
    """The caller no longer wants the result."""


class Period(NamedTuple):
    since: datetime | None = None
    limit: int = MAX_COMMITS
    """On the number of commits."""


class PastMatch(NamedTuple):
    """One commit or call that a guard would have stopped."""

    time: datetime | None
    source: str
    """The commit's short id, the tool's name, or `finish` for the end of a turn."""
    text: str

    @property
    def day(self) -> str:
        return self.time.date().isoformat() if self.time else ""


@dataclass(frozen=True, slots=True)
class Tally:
    """What one guard would have stopped. A count is None if it cannot be known, or if nothing there could match."""

    guard: Guard
    commits: int | None
    calls: int | None
    since_written: int | None
    """The commits that descend from the one that wrote the rule, and the calls that came later."""
    latest: list[PastMatch]
    """Newest first. Each text is one line, and is redacted."""
    unknown: set[str]
    """`commits` or `calls`, if the guard could match there but could not be applied."""

    def as_json(self) -> dict[str, int | None]:
        counts = {"commits": self.commits, "calls": self.calls}
        return {key: None if key in self.unknown else count or 0 for key, count in counts.items()}


@dataclass(frozen=True, slots=True)
class Replay:
    commits: int
    calls: int
    guards: list[Tally]
    gaps: list[str]
    """What could not be counted and why, in sentences."""
    too_slow: list[Guard]


def replay(
    project: Project,
    guards: Sequence[Guard],
    period: Period | None = None,
    *,
    written: Mapping[Guard, tuple[str, int]] | None = None,
    shown: int | None = LATEST,
    progress: Progress = no_progress,
    stop: Event | None = None,
) -> Replay:
    """History is read once for all the guards, which need not be saved. The project's root need not be a checkout.

    `written` has the path and line of each guard's rule, and `shown` limits each guard's `latest`. Raises Stopped soon
    after another thread sets `stop`.
    """
    period, stop = period or Period(), stop or Event()
    git = Git(project.root, RetryPolicy(sleep=partial(_wait, stop)))
    has_commits = bool(find_checkout(project.root) and commit_of(git, "HEAD"))
    counters = {guard: _Counter(guard, shown) for guard in guards}
    stage, commits, calls = partial(_stage, progress, stop), 0, 0
    if has_commits:
        with stage("Dating the rules") as advance:
            for guard, found in _origins(git, written or {}, advance):
                counters[guard].origin = found
        with stage("Files in commits") as advance:
            commits = _count_commits(git, project, period, counters, advance)
    with stage("Transcripts, in MB") as advance:
        for call in judged_calls(project, guards, period.since, advance):
            calls += call.tool is not None
            for guard, breach in call.breaches.items():
                origin = counters[guard].origin
                is_later = bool(origin and call.time and call.time > origin.time)
                counters[guard].add("calls", PastMatch(call.time, call.tool or FINISH, _text(breach)), is_later)
            for guard in call.too_slow:
                counters[guard].too_slow.add("calls")
    too_slow = [guard for guard, counter in counters.items() if counter.too_slow]
    gaps = [_LACKS_FILES] if any(counter.lacks_files for counter in counters.values()) else []
    gaps += [f"{one.path}: a pattern took over a second, so a count may be low (simplify it)" for one in too_slow]
    tallies = [counters[guard].tally(commits, calls, project) for guard in guards]
    return Replay(commits, calls, tallies, gaps, too_slow)


class _Counter:
    """One guard's matches so far."""

    def __init__(self, guard: Guard, shown: int | None) -> None:
        self.origin: blame.Origin | None = None
        self.lacks_files = False
        self.too_slow: set[str] = set()
        self._guard, self._shown = guard, shown
        self._counts = {"commits": 0, "calls": 0}
        self._later = 0
        self._found: list[tuple[float, int, PastMatch]] = []

    def add(self, where: str, match: PastMatch, is_later: bool, order: int | None = None) -> None:
        """Of two matches in one second, that with the higher `order` is newer. By default it is the one added later."""
        self._counts[where] += 1
        self._later += is_later
        self._found.append((match.time.timestamp() if match.time else 0, order or self._counts[where], match))
        if self._shown is not None:
            self._found = self._newest_first()[: self._shown]

    def tally(self, commits: int, calls: int, project: Project) -> Tally:
        unknown = {where for where in self.too_slow if not self._counts[where]}
        unknown |= {"commits"} if self.lacks_files else set()
        guard, applies = self._guard, self._guard.applies_in(str(project.root))
        was_tried = {"commits": commits and guard.is_for(IN_HISTORY), "calls": calls and guard.is_for([HOOK])}
        counts = [
            count or (0 if applies and was_tried[where] and where not in unknown else None)
            for where, count in self._counts.items()
        ]
        later = self._later if self.origin and not unknown else None
        latest = [_redacted(match, project.redaction) for *_, match in self._newest_first()]
        return Tally(guard, counts[0], counts[1], later, latest, unknown)

    def _newest_first(self) -> list[tuple[float, int, PastMatch]]:
        return sorted(self._found, key=lambda one: one[:2], reverse=True)


def _count_commits(
    git: Git, project: Project, period: Period, counters: Mapping[Guard, _Counter], advance: Advance
) -> int:
    """A commit counts once for each guard that it breaks, unless its message makes an exception."""
    since = [f"--max-age={max(0, int(period.since.timestamp()))}"] if period.since else []
    commits = diffs.commits(git, f"--max-count={period.limit}", *since, "HEAD")[::-1]
    advance(0, len(commits))  # listing their files, or fetching them, takes a while
    works, blind = read_commits(git, ChangeJudge(project, list(counters), IN_HISTORY), commits)
    for guard in blind:
        counters[guard].lacks_files = True
    order, counted = {commit.sha: number for number, commit in enumerate(commits)}, set[tuple[Guard, str]]()
    descendants = cache(partial(blame.descendants, git))
    judge = ChangeJudge(project, [guard for guard in counters if guard not in blind], IN_HISTORY)
    for match in judge.matches(works, advance):
        guard, [sha] = match.breach.guard, match.work.messages
        if (guard, sha) in counted or match.work.allows(guard):
            continue
        if match.is_timeout:
            counters[guard].too_slow.add("commits")
            continue
        counted.add((guard, sha))
        origin, found = counters[guard].origin, PastMatch(commits[order[sha]].time, sha[:7], _text(match.breach))
        counters[guard].add("commits", found, bool(origin and sha in descendants(origin.commit)), order[sha] + 1)
    return len(commits)


def _origins(
    git: Git, written: Mapping[Guard, tuple[str, int]], advance: Advance
) -> Iterator[tuple[Guard, blame.Origin]]:
    paths = sorted({path for path, _ in written.values()})
    for done, path in enumerate(paths, 1):
        lines = {guard: line for guard, (other, line) in written.items() if other == path}
        origins = blame.origins(git, path, set(lines.values()))
        yield from ((guard, origins[line]) for guard, line in lines.items() if line in origins)
        advance(done, len(paths))


@contextmanager
def _stage(progress: Progress, stop: Event, label: str) -> Iterator[Advance]:
    def advance_unless_stopped(done: int, total: int) -> None:
        if stop.is_set():
            raise Stopped
        advance(done, total)

    with progress(label) as advance:
        advance_unless_stopped(0, 0)
        yield advance_unless_stopped


def _wait(stop: Event, seconds: float) -> None:
    if stop.wait(seconds):
        raise Stopped


def _text(breach: Breach) -> str:
    return f"{breach.path}: {breach.text}" if breach.path not in (None, breach.text) else breach.text


def _redacted(match: PastMatch, rules: Rules) -> PastMatch:
    """Redacted before it is cut, since half of a credential would not be recognised."""
    text = " ".join(redact(match.text, rules).split())
    return match._replace(text=text if len(text) <= WIDTH else f"{text[: WIDTH - 3]}...")
