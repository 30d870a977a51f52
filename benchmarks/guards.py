"""`make bench`, for guards: the hook's start-up, and how `guard replay` and `check --base` grow with their input."""

import json
import os
import subprocess
import sys
import time
from functools import cache
from itertools import cycle, product
from pathlib import Path
from uuid import uuid4

from benchmarks.speed import BODY, WITH_PEAK, Build, builds, scratch_home, seconds
from memory_backlog.guards.guard import guard_path
from tests.support.calls import command, event
from tests.support.memories import usual_folder
from tests.support.repository import Repository

SOURCE = "".join(f"total_{number} = add(total_{number - 1}, prices[{number}])\n" for number in range(100))
HARMLESS = 'cd src && git diff --stat HEAD~1 | tail -5; grep -rn "TODO" . > /dev/null 2>&1 && make test'


@cache
def recipes(build: Build) -> list[str]:
    """The build's own, since an earlier release cannot read a later one's keys. Steps are measured apart."""
    where = "from memory_backlog.guards import recipes; print(recipes.__path__[0])"
    folder = Path(subprocess.check_output([build.python, "-c", where], text=True).strip())
    return [text for path in sorted(folder.glob("*.toml")) if "[[step]]" not in (text := path.read_text())]


def repository(build: Build, folder: Path, guards: int) -> Repository:
    """The guards are the recipes, over and over, so there are some for commands, files and commit messages."""
    folder /= build.name
    folder.mkdir(parents=True)
    repo = Repository.create(folder / "checkout", folder / "remote.git")
    os.chdir(repo.root)
    repo.git("config", "gc.auto", "0")
    repo.write("src/a.py", SOURCE)
    repo.commit()
    for number, text in zip(range(guards), cycle(recipes(build))):
        repo.write(guard_path(f"rule-{number}"), text)
    return repo


def hook_ratio(build: Build, call: dict[str, object], is_stopped: bool) -> float:
    answer = subprocess.check_output([build.command, "guard", "hook"], input=json.dumps(call), text=True)
    assert bool(answer) == is_stopped, answer
    return build.in_bare_starts(
        lambda turn: seconds(build.command, "guard", "hook", stdin=json.dumps(call | {"tool_use_id": turn}))
    )


def hook_ratios(build: Build, scratch: Path, guards: int) -> list[float]:
    repository(build, scratch / f"hook-{guards}", guards)
    edit = event("Edit", {"file_path": "src/a.py", "old_string": "prices[50]", "new_string": "costs[50]"})
    calls = (command(HARMLESS), False), (edit, False), (command("git push --force"), guards > 0)
    return [hook_ratio(build, *call) for call in calls]


def cost(build: Build, *arguments: str) -> tuple[str, str]:
    """What a command prints, and its time and peak memory as two cells of a table."""
    start = time.perf_counter()
    output = subprocess.run([build.python, "-c", WITH_PEAK, *arguments], capture_output=True, text=True).stdout
    peak = f"{int(output.split()[-1]) / 1024:.0f}" if sys.platform == "linux" else "not measured"
    return output, f"{time.perf_counter() - start:.1f} | {peak}"


def replay_cost(build: Build, scratch: Path, megabytes: int) -> str:
    """A session is 10 MB. Two calls in three are commands, and each has a result of 4 KB."""
    repo, calls = repository(build, scratch / f"replay-{megabytes}", len(recipes(build))), 0
    folder = usual_folder(repo.root).parent
    folder.mkdir(parents=True)
    for session in range(megabytes // 10):
        with (folder / f"{session}.jsonl").open("w") as file:
            while file.tell() < 10_000_000:
                calls += 1
                use = {"type": "tool_use", "name": "Bash", "input": {"command": f"{HARMLESS} JOBS={calls}"}}
                if calls % 3 == 0:
                    use |= {"name": "Write", "input": {"file_path": f"{repo.root}/src/{calls}.py", "content": BODY}}
                for kind, block in (("assistant", use), ("user", {"type": "tool_result", "content": SOURCE})):
                    line = {"type": kind, "uuid": str(uuid4()), "cwd": str(repo.root), "message": {"content": [block]}}
                    print(json.dumps(line), file=file)
    output, cells = cost(build, "guard", "replay", "--json")
    assert json.loads(output.splitlines()[0])["calls"] == calls
    return f"| `guard replay` on {megabytes} MB of transcripts ({calls:,} calls) | {build.name} | {cells} |"


def check_cost(build: Build, scratch: Path, lines: int) -> str:
    repo = repository(build, scratch / f"check-{lines}", len(recipes(build)))
    repo.commit()
    for number in range(lines // 100):
        repo.write(f"src/{number}.py", f"{SOURCE[: SOURCE.rindex('total_99')]}last = {number}\n")
    repo.write("notes.md", "The one line to find \N{EM DASH} here.\n")
    repo.commit()
    output, cells = cost(build, "check", "--base", "HEAD^")
    assert "notes.md" in output, output
    return f"| `check --base` on a change of {lines:,} lines | {build.name} | {cells} |"


def main() -> None:
    measured = builds()
    with scratch_home() as scratch:
        print("| Guard hook, in times `python -c pass` | Build | A command | An edit | `git push --force` |")
        print("|---|---|--:|--:|--:|")
        for guards, build in product((0, 50, 500), measured):
            cells = " | ".join(f"{ratio:.1f}" for ratio in hook_ratios(build, scratch, guards))
            print(f"| With {guards or 'no'} guards | {build.name} | {cells} |", flush=True)
        print("\n| Work, with a guard for each recipe | Build | Seconds | Peak MB |\n|---|---|--:|--:|")
        for megabytes, build in product((50, 500), measured):
            print(replay_cost(build, scratch, megabytes), flush=True)
        for lines, build in product((10_000, 100_000), measured):
            print(check_cost(build, scratch, lines), flush=True)


if __name__ == "__main__":
    main()
