"""Draws the manual's pictures from real runs, in a scratch repository with made-up memories: `make pictures`."""

import io
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pexpect
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

DOCS = Path(__file__).resolve().parent
COLUMNS, ROWS = 80, 24
PROGRAM = [sys.executable, "-m", "memory_backlog"]
NEW_FRAME, ERASE_LINE = "\x1b[H", "\x1b[2K"
COLOURS = ["1f2430", "ff7b72", "56d364", "e3b341", "79b8ff", "d2a8ff", "56d4dd", "e6edf3"]

MEMORIES = {
    "no-force-push": ("Never force-push", "It overwrote a release."),
    "no-add-all": ("Never use git add -A", "It committed a database dump."),
    "be-brief": ("Answer in short sentences", "Long answers hide the result."),
    "plan-first": ("Agree on a plan before a large change", "A rewrite went the wrong way."),
    "say-what-failed": ("Say so when a test fails", "A red run was reported as done."),
    "prices-in-cents": ("Keep prices in whole cents", "Rounding lost money."),
    "cache-the-catalogue": ("Cache the catalogue for an hour", "The shop was slow."),
    "refund-once": ("A refund must be idempotent", "A retry paid a customer twice."),
    "explain-choices": ("Be concise when you explain a choice", "Reviews took too long."),
    "no-co-author": ("Never add Co-Authored-By lines to commits", "The release notes list each one as a person."),
}
RULES = """# Shop

- Never add Co-Authored-By lines to a commit.
- Use `pnpm`, not `npm`.
- Keep functions small.
"""
SUBJECTS = ["Add the basket", "Show prices with tax", "Retry failed payments", "Cache the catalogue", "Add refunds"]


def run(*command: str, stdin: str = "") -> None:
    ran = subprocess.run(command, input=stdin, text=True, capture_output=True)
    if ran.returncode:
        sys.exit(f"{shlex.join(command)} failed:\n{ran.stdout}{ran.stderr}")


def backlog(*arguments: str, stdin: str = "") -> None:
    run(*PROGRAM, *arguments, stdin=stdin)


def enter_scratch_repository(home: Path) -> None:
    """Nothing of this machine's settings, memories or tokens reaches the runs."""
    path = os.environ["PATH"]
    os.environ.clear()
    os.environ.update(HOME=str(home), PATH=path, TERM="xterm-256color", PYTHONUTF8="1", GIT_CONFIG_NOSYSTEM="1")
    os.environ.update(MEMORY_BACKLOG_API_URL="http://127.0.0.1:9")
    (home / ".gitconfig").write_text("[user]\nname = Developer\nemail = developer@example.com\n")
    run("git", "init", "-q", "-b", "main", str(home / "shop"))
    os.chdir(home / "shop")


def make_history() -> None:
    Path("AGENTS.md").write_text(RULES)
    run("git", "add", ".")
    for number, subject in enumerate(SUBJECTS):
        day = (datetime.now(UTC) - timedelta(days=20 - 3 * number)).isoformat()
        trailer = "\n\nCo-Authored-By: Agent <agent@example.com>" * (number % 2)
        run(
            "env", f"GIT_COMMITTER_DATE={day}", "git", "commit", "--allow-empty", "--date", day, "-m", subject + trailer
        )


def mirror_memories(folder: Path) -> None:
    folder.mkdir()
    for slug, (rule, why) in MEMORIES.items():
        (folder / f"{slug}.md").write_text(f"---\nname: {rule}\ntype: feedback\n---\n**Why:** {why}\n")
    backlog("mirror", "--from", str(folder), "--yes")


def hold_most_rules() -> None:
    for slug in ("no-force-push", "no-add-all"):
        backlog("guard", "new", slug, "--recipe", slug)
        backlog("promote", slug, "--guard")
    backlog("promote", "be-brief", "plan-first", "say-what-failed", "--instruction")
    Path("test_prices.py").write_text("def test_whole_cents(): ...\n")
    backlog("promote", "prices-in-cents", "test_prices.py::test_whole_cents")
    backlog("wontfix", "cache-the-catalogue", "--reason", "The CDN does that now")
    run("git", "add", ".")
    run("git", "commit", "-m", "Hold our rules")


def let_time_pass() -> None:
    """A tick runs, the hook judges some calls, and a rule is broken again."""
    backlog("tick")
    for command in ["git add -A"] * 5 + ["git push -f"] * 2:
        backlog("guard", "hook", stdin=json.dumps({"tool_name": "Bash", "tool_input": {"command": command}}))
    backlog("relapse", "be-brief")


def on_a_terminal(command: str, steps: Iterable[tuple[str, str]] = ()) -> str:
    """Each step is a text to wait for, and the keys to press then."""
    arguments = [*PROGRAM[1:], command]
    with pexpect.spawn(PROGRAM[0], arguments, dimensions=(ROWS, COLUMNS), encoding="utf-8", timeout=120) as terminal:
        terminal.logfile_read = drawn = io.StringIO()
        for text, keys in steps:
            terminal.expect_exact(text)
            terminal.send(keys)
        terminal.read()
        return drawn.getvalue().replace("\r\n", "\n")


def draw(command: str, output: str) -> None:
    console = Console(file=io.StringIO(), width=COLUMNS, record=True)
    console.print(Text.from_ansi(output.rstrip("\n")))
    colours = [tuple(bytes.fromhex(colour)) for colour in COLOURS]
    theme = TerminalTheme(colours[0], colours[-1], colours)
    svg = console.export_svg(title=f"memory-backlog {command}", theme=theme, unique_id=command)
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # a picture should load nothing
    svg = re.sub(r"font-family: .*;", "font-family: Menlo, Consolas, DejaVu Sans Mono, monospace;", svg)
    (DOCS / f"{command}.svg").write_text(re.sub(r"(?m)^ +| +$", "", svg), "utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        enter_scratch_repository(Path(home))
        make_history()
        draw("audit", on_a_terminal("audit").rpartition(ERASE_LINE)[2])  # what comes before is a progress bar
        mirror_memories(Path(home, "memories"))
        hold_most_rules()
        first_rule = on_a_terminal("triage", [("quit", "\r"), ("It would have", "q")]).rpartition(NEW_FRAME)[2]
        draw("triage", first_rule.partition("\x1b[?1049l")[0])  # what follows is printed after the screen is left
        let_time_pass()
        draw("status", on_a_terminal("status"))


if __name__ == "__main__":
    main()
