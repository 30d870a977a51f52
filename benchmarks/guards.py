"""`make bench`, for guards: the hook's start-up, and how `guard replay` and `check --base` grow with their input."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from uuid import uuid4

from benchmarks.speed import BODY, COMMAND, WITH_PEAK, in_bare_starts, scratch_home, seconds
from memory_backlog.guards.guard import guard_path
from memory_backlog.guards.recipes import recipe_names, recipe_text
from tests.support.calls import command, event
from tests.support.memories import usual_folder
from tests.support.repository import Repository

SOURCE = "".join(f"total_{number} = add(total_{number - 1}, prices[{number}])\n" for number in range(100))
HARMLESS = 'cd src && git diff --stat HEAD~1 | tail -5; grep -rn "TODO" . > /dev/null 2>&1 && make test'


def repository(folder: Path, guards: int) -> Repository:
    """The guards are the recipes, over and over, so there are some for commands, files and commit messages."""
    folder.mkdir()
    repo = Repository.create(folder / "checkout", folder / "remote.git")
    os.chdir(repo.root)
    repo.git("config", "gc.auto", "0")
    repo.write("src/a.py", SOURCE)
    repo.commit()
    recipes = recipe_names()
    for number in range(guards):
        repo.write(guard_path(f"rule-{number}"), recipe_text(recipes[number % len(recipes)]))
    return repo


def hook_ratio(call: dict[str, object], is_stopped: bool) -> float:
    answer = subprocess.check_output([COMMAND, "guard", "hook"], input=json.dumps(call), text=True)
    assert bool(answer) == is_stopped, answer
    return in_bare_starts(
        lambda turn: seconds(COMMAND, "guard", "hook", stdin=json.dumps(call | {"tool_use_id": turn}))
    )


def hook_ratios(scratch: Path, guards: int) -> list[float]:
    repository(scratch / f"hook-{guards}", guards)
    edit = event("Edit", {"file_path": "src/a.py", "old_string": "prices[50]", "new_string": "costs[50]"})
    stopped = command("git push --force")
    return [hook_ratio(command(HARMLESS), False), hook_ratio(edit, False), hook_ratio(stopped, guards > 0)]


def cost(*arguments: str) -> tuple[str, str]:
    """What a command prints, and its time and peak memory as two cells of a table."""
    start = time.perf_counter()
    output = subprocess.run([sys.executable, "-c", WITH_PEAK, *arguments], capture_output=True, text=True).stdout
    peak = f"{int(output.split()[-1]) / 1024:.0f}" if sys.platform == "linux" else "not measured"
    return output, f"{time.perf_counter() - start:.1f} | {peak}"


def replay_cost(scratch: Path, megabytes: int) -> str:
    """A session is 10 MB. Two calls in three are commands, and each has a result of 4 KB."""
    repo, calls = repository(scratch / f"replay-{megabytes}", len(recipe_names())), 0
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
    output, cells = cost("guard", "replay", "--json")
    assert json.loads(output.splitlines()[0])["calls"] == calls
    return f"| `guard replay` on {megabytes} MB of transcripts ({calls:,} calls) | {cells} |"


def check_cost(scratch: Path, lines: int) -> str:
    repo = repository(scratch / f"check-{lines}", len(recipe_names()))
    repo.commit()
    for number in range(lines // 100):
        repo.write(f"src/{number}.py", f"{SOURCE[: SOURCE.rindex('total_99')]}last = {number}\n")
    repo.write("notes.md", "The one line to find \N{EM DASH} here.\n")
    repo.commit()
    output, cells = cost("check", "--base", "HEAD^")
    assert "notes.md" in output, output
    return f"| `check --base` on a change of {lines:,} lines | {cells} |"


def main() -> None:
    with scratch_home() as scratch:
        print("| Guard hook, in times `python -c pass` | A command | An edit | `git push --force` |\n|---|--:|--:|--:|")
        for guards in (0, 50, 500):
            cells = " | ".join(f"{ratio:.1f}" for ratio in hook_ratios(scratch, guards))
            print(f"| With {guards or 'no'} guards | {cells} |", flush=True)
        print("\n| Work, with a guard for each recipe | Seconds | Peak MB |\n|---|--:|--:|")
        for megabytes in (50, 500):
            print(replay_cost(scratch, megabytes), flush=True)
        for lines in (10_000, 100_000):
            print(check_cost(scratch, lines), flush=True)


if __name__ == "__main__":
    main()
