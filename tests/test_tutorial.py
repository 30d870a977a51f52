"""The tutorial's commands, run as written on a terminal, print what the tutorial shows."""

import os
import re
import sys
from pathlib import Path

import pexpect
import pytest

from tests.support.source import ROOT

TUTORIAL = (ROOT / "docs/tutorial.md").read_text("utf-8")


def steps(page):
    """Each command with its output. An `sh` block is one command, which prints nothing."""
    for language, block in re.findall(r"(?ms)^```(sh|console)\n(.*?)^```$", page):
        if language == "sh":
            yield block, ""
        else:
            yield from re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)


def elided(printed, shown):
    """What was printed, less the parts that the page leaves out with `...`, if the rest agrees."""
    pattern = ".*".join(map(re.escape, shown.split("...")))
    return shown if re.fullmatch(pattern, printed, re.DOTALL) else printed


@pytest.fixture
def shell(home, monkeypatch):
    """Runs a command in the folder where the one before it ended, and returns what the terminal shows."""
    (home / ".gitconfig").write_text("[user]\nname = Reader\nemail = reader@example.com\n")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("PYTHONUTF8", "1")
    folder = home / "last-folder"
    folder.write_text(str(home))

    def run(command):
        script = f'{command}\nprintf %s "$PWD" > ~/{folder.name}'
        with pexpect.spawn("sh", ["-c", script], cwd=folder.read_text(), encoding="utf-8", timeout=120) as terminal:
            # On a dumb terminal, a progress bar leaves an empty line.
            return terminal.read().replace("\r\n", "\n").lstrip("\n")

    return run


def test_each_command_prints_what_is_shown(shell):
    for command, shown in steps(TUTORIAL):
        assert elided(shell(command), shown) == shown, command


def test_no_command_is_passed_over():
    assert len(list(steps(TUTORIAL))) == len(re.findall(r"(?m)^\$ |^```sh$", TUTORIAL))
