"""Measures the guards on labelled shell commands. The commands are only judged, and never run.

    python benchmarks/commands

Each command goes to `memory-backlog guard hook` as the text of a Claude Code event, in a scratch repository that holds
one guard. `cases/` is for the guards in `guards/`, and `recipes/` for the recipes. It prints each wrong answer and the
totals of both sets, and exits 1 if an answer is wrong that its file does not list under `known_wrong`.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from memory_backlog.guards.recipes import recipe_text

HERE = Path(__file__).parent

FILES = {
    "README.md": "# Shop\n",
    "uv.lock": "version = 1\n",
    "reset.sql": "DROP TABLE users;\n",
    "scratch.py": "total = 0\nbreakpoint()\n",
    "message-with-trailer.txt": "Add the cache\n\nCo-Authored-By: Bot <bot@example.com>\n",
    "migrations/README.md": "# Migrations\n",
    "migrations/0001_users.sql": "CREATE TABLE users (name varchar(50));\n",
    "migrations/0002_orders.sql": "CREATE TABLE orders (id int);\n",
    "src/app.py": "import os\n",
    "src/legacy.py": "breakpoint()\n",
    "tests/test_app.py": "import app\n",
}
"""What the scratch repository holds. Some commands read or write these files."""


@dataclass(frozen=True)
class Answer:
    guard: str
    command: str
    violates: bool
    is_stopped: bool
    is_known_wrong: bool


def answers(path: Path) -> Iterator[Answer]:
    cases = tomllib.loads(path.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as home:
        root = Path(home, "shop")
        env = {"PATH": os.environ["PATH"], "HOME": home}
        guard = recipe_text(path.stem) if path.parent.name == "recipes" else (HERE / "guards" / path.name).read_text()
        make_repository(
            root, {**FILES, f".memory-backlog/guards/{path.name}": guard}, cases.get("branch", "feature"), env
        )
        for label in ("violating", "harmless"):
            for command in cases[label]:
                is_known_wrong = command in cases.get("known_wrong", ())
                yield Answer(path.stem, command, label == "violating", is_stopped(command, root, env), is_known_wrong)


def make_repository(root: Path, files: dict[str, str], branch: str, env: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    for step in ("init -b main", "add .", "commit -m Start", "branch feature", f"switch {branch}"):
        git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", *step.split()]
        subprocess.run(git, cwd=root, env=env, check=True, capture_output=True)


def is_stopped(command: str, root: Path, env: dict[str, str]) -> bool:
    event = {
        "hook_event_name": "PreToolUse",
        "session_id": str(uuid.uuid4()),  # a reminder stops only the first match of a session
        "cwd": str(root),
        "tool_name": "Bash",
        "tool_input": {"command": command},
    }
    hook = [sys.executable, "-m", "memory_backlog", "guard", "hook"]
    done = subprocess.run(hook, input=json.dumps(event), cwd=root, env=env, check=True, capture_output=True, text=True)
    return json.loads(done.stdout or "{}").get("hookSpecificOutput", {}).get("permissionDecision") is not None


def measure(folder: str) -> bool:
    """Prints the figures of one set, and returns whether each wrong answer is a known one."""
    judged = [answer for path in sorted(HERE.glob(f"{folder}/*.toml")) for answer in answers(path)]
    wrong = [answer for answer in judged if answer.is_stopped != answer.violates]
    for answer in wrong:
        print(f"{'missed' if answer.violates else 'falsely stopped'} by {answer.guard}:\n{answer.command}\n")
    for title, violates in (("missed", True), ("falsely stopped", False)):
        count, total = (sum(answer.violates == violates for answer in group) for group in (wrong, judged))
        print(f"{folder:<9}{title:<17}{count} of {total} ({count / total:.1%})")
    return all(answer.is_known_wrong for answer in wrong)


def main() -> int:
    results = [measure("cases"), measure("recipes")]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
