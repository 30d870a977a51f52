"""`make bench`, for history: `guard replay` and `audit` against `git log -p`, over the same 1,000 commits."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

import memory_backlog
from benchmarks.speed import builds, scratch_home
from memory_backlog.guards.guard import guard_path
from memory_backlog.guards.recipes import recipe_names, recipe_text
from tests.support.repository import git

COMMITS = 1000
FILES = 1500
RULES = "- Never add Co-Authored-By to commits.\n- Never use em dashes.\n- Never use emoji.\n- Never commit `*.log`.\n"


def changes(random: Random) -> Iterator[dict[str, list[str]]]:
    """The new lines of each file that each commit touches. They are drawn from our own source.

    Half of the files have under 250 lines, and a few have thousands. A commit edits six on average, in a few places
    each, and some files far more often than others. One commit in ten adds a file, and one in twenty moves one.
    """
    sources = sorted(Path(memory_backlog.__file__).parent.rglob("*.py"))
    lines = [line for source in sources for line in source.read_text().splitlines()]

    def some(count: float) -> list[str]:
        start = random.randrange(len(lines))
        return lines[start : start + 1 + int(count)]

    files = {f"src/part{number % 60}/file{number}.py": some(random.lognormvariate(5.5, 1)) for number in range(FILES)}
    yield files | {"AGENTS.md": RULES.splitlines()}
    for number in range(COMMITS):
        paths = list(files)
        picks = (paths[int(len(paths) * random.random() ** 3)] for _ in range(1 + int(random.expovariate(1 / 5))))
        touched = {path: files[path] for path in picks}
        for text in touched.values():
            for _ in range(random.randint(1, 5)):
                at = random.randint(0, len(text))
                text[at : at + random.randrange(8)] = some(random.expovariate(1 / 8))
        if number % 10 == 0:
            path = f"src/new/file{number}.py"
            touched[path] = files[path] = [*some(200), "# One \N{EM DASH} to find"]
        if number % 20 == 5:
            path = random.choice(paths)
            files[f"{path}i"] = files.pop(path)
            touched |= {f"{path}i": files[f"{path}i"], path: []}
        yield touched


def make_history(root: Path) -> None:
    """It is packed as a clone would be."""
    git(root.parent, "init", "--initial-branch=main", root)
    with subprocess.Popen(["git", "fast-import", "--quiet"], cwd=root, stdin=subprocess.PIPE, text=True) as importer:
        for number, touched in enumerate(changes(Random(1))):
            header = f"commit refs/heads/main\ncommitter A <a@example.com> {1_700_000_000 + number * 3600} +0000"
            print(f"{header}\ndata <<EOF\nfix: change {number}\nEOF", file=importer.stdin)
            for path, text in touched.items():
                written = [f"M 100644 inline {path}", "data <<EOF", *text, "EOF"] if text else [f"D {path}"]
                print("\n".join(written), file=importer.stdin)
    git(root, "repack", "-adf")
    git(root, "checkout", "main")


def processor_seconds(*command: str) -> float:
    """Of the command and of all that it starts."""
    before = os.times()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def peak_mb(*command: str) -> str:
    """Of the largest process, ours or git's. A small parent asks, since a child's figure includes its parent's."""
    ask = "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    peak = int(subprocess.check_output([sys.executable, "-c", ask, *command]).split()[-1])
    return f"{peak >> (20 if sys.platform == 'darwin' else 10)}"


def main() -> None:
    with scratch_home() as scratch:
        make_history(root := scratch / "history")
        os.chdir(root)
        print("\n| Over 1,000 commits | Processor seconds | Times `git log -p` | Peak MB |\n|---|--:|--:|--:|")
        for name in recipe_names():
            (file := root / guard_path(name)).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(recipe_text(name))
        for words, rows in (("guard replay", "guards"), ("audit", "drafts")):
            ours, theirs = [builds()[0].command, *words.split(), "--json"], ["git", "log", "-p", f"-{COMMITS}"]
            found = json.loads(subprocess.check_output(ours))
            assert max(row["commits"] for row in found[rows]) >= COMMITS // 10, found
            pairs = [(processor_seconds(*ours), processor_seconds(*theirs)) for _ in range(5)]
            seconds, yardstick = map(median, zip(*pairs, strict=True))
            print(f"| `{words}` | {seconds:.1f} | {seconds / yardstick:.1f} | {peak_mb(*ours)} |", flush=True)


if __name__ == "__main__":
    main()
