"""`make bench`, for the events that steps add, for personal guards, and for steps in large checkouts."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from statistics import median

from benchmarks.guards import HARMLESS, hook_ratio, recipes, repository
from benchmarks.speed import Build, builds, scratch_home, seconds
from memory_backlog.user_folders import personal_guards_folder
from tests.support.calls import command, save_guard
from tests.support.sessions import COMMIT, STEP, result_fields


def event_ratios(build: Build) -> str:
    before = command(HARMLESS)
    events = before, before | result_fields("claude", "succeeded"), before | {"hook_event_name": "Stop"}
    return " | ".join(f"{hook_ratio(build, event, is_stopped=False):.1f}" for event in events)


def save_personal_guards(build: Build) -> None:
    (folder := Path(personal_guards_folder())).mkdir(parents=True)
    for number, text in enumerate(recipes(build)):
        (folder / f"mine-{number}.toml").write_text(text)


def step_costs(build: Build, scratch: Path, files: int) -> str:
    """Each time, one file has changed."""
    repo = repository(build, scratch / f"step-{files}", 0)
    save_guard(repo, "tested", STEP)
    for number in range(files):
        repo.write(f"src/{number // 1000}/{number // 50}/{number}.py", f"number = {number}\n")
    repo.push()
    times = []

    def hook(event: dict[str, object]) -> float:
        return seconds(build.command, "guard", "hook", stdin=json.dumps(event))

    def is_stopped() -> bool:
        return bool(
            subprocess.check_output([build.command, "guard", "hook"], input=json.dumps(command(COMMIT)).encode())
        )

    for turn in range(5):
        repo.write("src/a.py", f"turn = {turn}\n")
        status, judging, run = seconds("git", "status", "--porcelain"), hook(command(COMMIT)), command("make test")
        assert is_stopped()
        times.append((status, judging, hook(run), hook(run | result_fields("claude", "succeeded"))))
        assert not is_stopped()
    return " | ".join(f"{median(column):.2f}" for column in zip(*times, strict=True))


def main() -> None:
    build = builds()[0]
    with scratch_home() as scratch:
        print("| Guard hook, in times `python -c pass` | Before a command | After it | At the end of a turn |")
        print("|---|--:|--:|--:|")
        repo = repository(build, scratch / "events", 49)
        save_guard(repo, "step", STEP.replace("make test", "make lint"))
        print(f"| 50 guards, with a step that is not involved | {event_ratios(build)} |", flush=True)
        save_personal_guards(build)
        print(f"| The same, and a personal guard for each recipe | {event_ratios(build)} |", flush=True)
        os.chdir(scratch)
        print(f"| Those personal guards, outside a checkout | {event_ratios(build)} |", flush=True)
        shutil.rmtree(personal_guards_folder())
        print("\n| A step's files | `git status` | Judging a commit | Recording a start | Recording a pass |")
        print("|--:|--:|--:|--:|--:|")
        for files in (20_000, 200_000):
            print(f"| {files:,} | {step_costs(build, scratch, files)} |", flush=True)


if __name__ == "__main__":
    main()
