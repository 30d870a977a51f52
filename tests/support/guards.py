"""Small guards for tests, and ways to put a call to them. No command in these tests is ever run."""

from memory_backlog.check.exemptions import Exemptions
from memory_backlog.guards.disk import Disk, NoDisk
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.shell.syntax import UNKNOWN
from memory_backlog.guards.shell.walk import read_call

ROOT = "/repository"
MIRRORS = "docs/mirrors"


def guard(matchers, name="rule"):
    return parse_guard(name, f'message = "No."\n{matchers}'.encode())


def breaches(one, activity, root=ROOT):
    return Judge([one], str(root), Exemptions(str(root), MIRRORS)).breaches(activity)


def is_stopped(one, command, branch=None):
    return bool(breaches(one, read_call(command, ROOT, NoDisk(branch))))


def commands(text):
    """Each command that the text runs, as one string with `?` for what is unknown."""
    found = read_call(text, ROOT, NoDisk()).commands
    return [" ".join([one.program, *one.words]).replace(UNKNOWN, "?") for one in found]


def on_disk(command, folder):
    return read_call(command, str(folder), Disk())
