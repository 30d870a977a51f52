"""What guards would have stopped in the past: in the latest commits, and in the calls that Claude Code recorded."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from memory_backlog.agents.claude import CLAUDE
from memory_backlog.check.exemptions import Exemptions
from memory_backlog.check.matches import Work, matches
from memory_backlog.config.project import Project
from memory_backlog.git import diffs
from memory_backlog.git.command import Git
from memory_backlog.git.folders import Checkout
from memory_backlog.git.locate import Location
from memory_backlog.guards.disk import Disk, NoDisk
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds.matcher import Breach
from memory_backlog.hook.checkouts import Worktrees
from memory_backlog.progress import Advance, Progress, no_progress
from memory_backlog.redaction import Rules, redact
from memory_backlog.replay.transcripts import own_worktree, past_calls

MAX_COMMITS = 1000
LATEST = 5
WIDTH = 200


@dataclass(frozen=True, slots=True)
class PastMatch:
    """One commit or call that a guard would have stopped."""

    time: str
    """In ISO 8601 and UTC, or empty if it was not recorded."""
    source: str
    """The commit's short id, or the tool's name."""
    text: str

    @property
    def day(self) -> str:
        return self.time[:10]


@dataclass(frozen=True, slots=True)
class Tally:
    name: str
    commits: int
    calls: int
    latest: list[PastMatch]
    """Newest first. Each text is one line, and is redacted."""


@dataclass(frozen=True, slots=True)
class Replay:
    commits: int
    calls: int
    guards: list[Tally]
    too_slow: list[str]
    """The guards that were given up on midway, as a pattern took over a second."""


def replay(location: Location, project: Project, guards: Sequence[Guard], progress: Progress = no_progress) -> Replay:
    """The guards need not be saved. Nothing is written, and memory does not grow with the length of the history."""
    judges: dict[str, Judge] = {}

    def judge_at(root: str) -> Judge:
        return judges.get(root) or judges.setdefault(
            root, Judge(list(guards), root, Exemptions(root, project.mirror_dir))
        )

    in_commits, in_calls = _Count(), _Count()
    with progress("Files in commits") as advance:
        _replay_commits(Git(location.root), judge_at(str(location.root)), in_commits, advance)
    with progress("Transcripts, in MB") as advance:
        _replay_calls(
            Worktrees(Checkout(str(location.root), str(location.git_dir)), Disk()), judge_at, in_calls, advance
        )
    tallies = []
    for name in (guard.name for guard in guards):
        latest = [_shown(one, project.redaction) for one in _newest(in_commits.latest[name] + in_calls.latest[name])]
        tallies.append(Tally(name, in_commits.stopped[name], in_calls.stopped[name], latest))
    too_slow = sorted({name for judge in judges.values() for name in judge.too_slow})
    return Replay(in_commits.total, in_calls.total, tallies, too_slow)


class _Count:
    """How many commits, or calls, there were, and how many of them each guard would have stopped."""

    def __init__(self) -> None:
        self.total = 0
        self.stopped = Counter[str]()
        self.latest = defaultdict[str, list[PastMatch]](list)

    def add(self, time: str, source: str, breaches: Iterator[Breach]) -> None:
        self.total += 1
        for name, breach in {breach.guard.name: breach for breach in breaches}.items():
            text = f"{breach.path}: {breach.text}" if breach.path not in (None, breach.text) else breach.text
            self.stopped[name] += 1
            self.latest[name] = _newest([PastMatch(time, source, text), *self.latest[name]])


def _replay_commits(git: Git, judge: Judge, count: _Count, advance: Advance) -> None:
    if git.attempt("rev-parse", "--verify", "HEAD") is None:
        return
    commits = diffs.commits(git, f"--max-count={MAX_COMMITS}", "HEAD")[::-1]
    changes = diffs.commit_diffs(git, commits) if any(guard.reads("paths", "lines") for guard in judge.guards) else {}
    works = [Work({commit.sha: commit.message}, changes.get(commit.sha, [])) for commit in commits]
    for commit, found in zip(commits, matches(git, judge, works, advance), strict=True):
        count.add(commit.time.isoformat(), commit.sha[:7], (match.breach for match in found if not match.is_allowed))


def _replay_calls(worktrees: Worktrees, judge_at: Callable[[str], Judge], count: _Count, advance: Advance) -> None:
    """Today's files say nothing of that time, so a call is judged on its own words and its recorded branch."""
    root_of = cache(lambda folder: own_worktree(folder or "") or worktrees.root_of(folder))
    for call in past_calls(worktrees, advance):
        if tool := CLAUDE.tools.get(call.tool):
            parts = tool(call.given, call.cwd, NoDisk(call.branch)).by_checkout(root_of)
            found = (breach for root, part in parts.items() for breach in judge_at(root).breaches(part))
            count.add(call.timestamp, call.tool, found)


def _newest(found: list[PastMatch]) -> list[PastMatch]:
    return sorted(found, key=lambda one: one.time, reverse=True)[:LATEST]


def _shown(match: PastMatch, rules: Rules) -> PastMatch:
    """Redacted before it is cut, since half of a credential would not be recognised."""
    text = " ".join(redact(match.text, rules).split())
    return replace(match, text=text if len(text) <= WIDTH else f"{text[: WIDTH - 3]}...")
