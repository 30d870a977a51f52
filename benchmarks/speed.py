"""`make bench`: each piece of work against its yardstick, measured in one run on this machine."""

import gc
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import which
from statistics import median
from tempfile import TemporaryDirectory

import yaml

from memory_backlog.mirror.reading import read_entry
from memory_backlog.planning import wording
from memory_backlog.planning.history import History
from memory_backlog.planning.issue import IssueKind
from memory_backlog.planning.steps import File
from tests.support.fake_github import REPO, FakeGitHub
from tests.support.repository import MIRRORS, Repository, git, mirror
from tests.support.transports import listening
from tests.support.values import CONTEXT

DESCRIPTION = "Run the migrations against a copy of the schema before merging, as the\n  unit tests use an empty one"
BODY = """\
Before merging a change under `db/migrations/`, run `make migrate-check` against last night's schema dump.

**Why:** In PR #412 a migration added a NOT NULL column with no default. Every test passed, because the test database
starts empty, and the deploy then locked the orders table for eleven minutes. The person on call had to roll it back.

**How to apply:**

- Take the dump from the nightly job's artifacts, never from production itself.
- Run the migration up, then down, then up again, and read the timings that it prints.
- If a step takes over five seconds on the dump, split it: add the column, fill it in batches, then add the constraint.
- Say in the pull request that you ran it, and paste the slowest step.
- The same holds for index changes, which should be built concurrently and outside a transaction.

This does not apply to seed data, which is small and is loaded only in development. When in doubt, run it anyway: it
takes under a minute, and the failure that it prevents takes down checkout. See [[feedback_small_migrations]] too.
"""
# The peak is read by the process itself: the kernel's figure for a child includes the parent that forked it.
WITH_PEAK = """\
import sys
from memory_backlog.__main__ import main
code = main()
if sys.platform == "linux":
    print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
sys.exit(code)
"""


@dataclass(frozen=True)
class Build:
    """An installed memory-backlog. Its yardstick is the Python of its own environment."""

    name: str
    command: str

    @property
    def python(self) -> str:
        return str(Path(self.command).with_name("python"))

    def in_bare_starts(self, work: Callable[[int], float]) -> float:
        """The two take turns, so that a busy moment slows both."""
        pairs = [(work(turn), seconds(self.python, "-c", "pass")) for turn in range(41)]
        return median(pair[0] for pair in pairs) / median(pair[1] for pair in pairs)


def builds() -> list[Build]:
    """This build, and the one whose command `$BESIDE` names."""
    found = [Build("this", str(Path(sys.executable).with_name("memory-backlog")))]
    if beside := os.environ.get("BESIDE"):
        found.append(Build("beside", os.path.realpath(beside)))
        if not which(found[1].command) or not which(found[1].python):
            sys.exit(f"BESIDE={beside} is no memory-backlog command in a virtual environment")
    return found


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A temporary folder as HOME, with none of the user's settings and no way to GitHub."""
    with TemporaryDirectory() as folder, chdir(folder):
        for name in [name for name in os.environ if name.startswith(("MEMORY_BACKLOG_", "GIT", "CLAUDE_", "XDG_"))]:
            del os.environ[name]
        os.environ.update(HOME=folder, MEMORY_BACKLOG_API_URL="http://127.0.0.1:9")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        yield Path(folder).resolve()


def seconds(*command: str, stdin: str = "") -> float:
    start = time.perf_counter()
    subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)
    return time.perf_counter() - start


def start_up(scratch: Path, build: Build) -> dict[str, float]:
    scratch /= build.name
    scratch.mkdir()
    command, in_bare_starts = build.command, build.in_bare_starts
    repo = Repository.create(scratch / "small", scratch / "small.git")
    os.chdir(repo.root)
    repo.merge(*(f"rule-{number}" for number in range(50)), body=BODY, description=DESCRIPTION)
    ratios = {
        "`--help`": in_bare_starts(lambda _: seconds(command, "--help")),
        "`check` on 50 mirrors": in_bare_starts(lambda _: seconds(command, "check")),
    }
    memories = scratch / "memories"
    repo.write(".claude/settings.local.json", json.dumps({"autoMemoryDirectory": str(memories)}))

    def hook(path: Path, text: str) -> float:
        repo.write(path, text)
        event = {"hook_event_name": "PostToolUse", "cwd": str(repo.root), "tool_name": "Write"}
        return seconds(
            command, "hook", stdin=json.dumps(event | {"tool_input": {"file_path": str(path), "content": text}})
        )

    def remember(number: int, turn: int) -> float:
        text = f"---\nname: Check migrations\nmetadata:\n  type: feedback\n---\n{BODY}\nSee /home/sam/run-{turn}.\n"
        return hook(memories / f"feedback_{number}.md", text)

    for number in range(75):
        remember(number, -1)
    ratios["The hook, on an ordinary write"] = in_bare_starts(lambda _: hook(repo.root / "notes.md", BODY))
    ratios["The hook, on a changed memory in a folder of 75"] = in_bare_starts(lambda turn: remember(0, turn))
    assert "~/run-40" in repo.path("feedback-0").read_text()
    return ratios


@dataclass(frozen=True)
class QuietTick:
    seconds: float
    yaml_seconds: float
    peak_mb: str
    requests: int
    git_processes: int


class ReplayingGitHub(FakeGitHub):
    """Works each answer out once, so that what is timed is our work and not the fake's."""

    def __init__(self) -> None:
        super().__init__()
        self.requests = 0
        self.answers: dict[str, tuple[int, str, dict[str, str]]] = {}

    def answer(self, method: str, target: str, authorization: str, payload: object) -> tuple[int, str, dict[str, str]]:
        self.requests += 1
        if (key := json.dumps([method, target, payload])) not in self.answers:
            status, body, headers = super().answer(method, target, authorization, payload)
            self.answers[key] = status, json.dumps(body), headers
        return self.answers[key]


def quiet_tick(scratch: Path, entries: int, have_issues: bool, measured: list[Build]) -> dict[str, QuietTick]:
    """Each entry has an open issue, or else a verdict. The time includes Python's start, git and HTTP."""
    scratch /= f"{entries}-{have_issues}"
    scratch.mkdir()
    repo = Repository.create(scratch / "checkout", scratch / "remote.git")
    os.chdir(repo.root)
    github = ReplayingGitHub()
    for number in range(1, entries + 1):
        values = (
            {"status": "issue-open", "issue": number} if have_issues else {"status": "promoted", "promoted_in": "'#1'"}
        )
        text = mirror(body=BODY, description=DESCRIPTION, **values)
        repo.write(repo.path(f"rule-{number}"), text)
        if have_issues:
            entry = read_entry(f"{MIRRORS}/rule-{number}.md", text)
            new = wording.new_issue(File(entry, History([], []), IssueKind.BACKLOG, True, ""), {}, CONTEXT)
            github.repo.add(new.title, new.body, ["hydraflow-find", "hydraflow-memory-backlog"], github.login)
    repo.git("config", "gc.auto", "0")  # or git would pack the new objects in the background while we measure
    git(repo.remote, "config", "receive.autogc", "false")
    repo.push()
    gc.freeze()  # so that the collector's walks over the fake's issues slow neither side

    def load_with_yaml() -> float:
        start = time.perf_counter()
        for path in (repo.root / MIRRORS).glob("rule-*.md"):
            yaml.safe_load(path.read_text().split("---\n")[1])
        return time.perf_counter() - start

    def measure(build: Build) -> QuietTick:
        seconds(build.command, "tick")
        pairs = [(seconds(build.command, "tick"), load_with_yaml()) for _ in range(7)]
        github.requests = 0
        script = f'#!/bin/sh\necho >> "$0.count"\nexec "{which("git")}" "$@"\n'
        counter = repo.write(scratch / build.name / "git", script)
        counter.chmod(0o755)
        counting = os.environ | {"PATH": f"{counter.parent}{os.pathsep}{os.environ['PATH']}"}
        lines = subprocess.run(
            [build.python, "-c", WITH_PEAK, "tick"], env=counting, capture_output=True, text=True
        ).stdout.splitlines()
        assert lines[0].endswith("nothing to do"), lines
        peak = f"{int(lines[1]) / 1024:.0f}" if lines[1:] else "not measured"
        git_processes = len(Path(f"{counter}.count").read_text())
        return QuietTick(*map(median, zip(*pairs, strict=True)), peak, github.requests, git_processes)

    with listening(github):
        os.environ.update(MEMORY_BACKLOG_API_URL=github.url, MEMORY_BACKLOG_REPO=REPO, GITHUB_TOKEN=github.token)
        return {build.name: measure(build) for build in measured}


def main() -> None:
    measured = builds()
    with scratch_home() as scratch:
        print("| Work | Build | Times `python -c pass` |\n|---|---|--:|")
        ratios = {build.name: start_up(scratch, build) for build in measured}
        for work in ratios["this"]:
            print("\n".join(f"| {work} | {name} | {ratios[name][work]:.1f} |" for name in ratios), flush=True)
        print("\n| Quiet tick | Build | Seconds | Times faster than YAML | Peak MB | Requests | Git processes |")
        print("|---|---|--:|--:|--:|--:|--:|")
        for entries, have_issues in ((10_000, False), (1_000, True), (10_000, True)):
            work = f"{entries:,} entries, each with {'an open issue' if have_issues else 'a verdict'}"
            for name, tick in quiet_tick(scratch, entries, have_issues, measured).items():
                cells = f"{tick.seconds:.2f}", f"{tick.yaml_seconds / tick.seconds:.1f}", tick.peak_mb, tick.requests
                print(f"| {work} | {name} | {' | '.join(map(str, cells))} | {tick.git_processes} |", flush=True)


if __name__ == "__main__":
    main()
