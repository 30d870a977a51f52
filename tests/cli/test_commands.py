import re
import subprocess
import sys

import pytest

from memory_backlog.cli.commands import COMMANDS, GUARD_COMMANDS
from memory_backlog.cli.main import run_command


@pytest.mark.parametrize(("group", "sections"), [([], COMMANDS), (["guard"], GUARD_COMMANDS)])
def test_help_lists_every_command_but_the_hook(group, sections, capsys):
    run_command([*group, "--help"])
    listed = re.findall(r"(?m)^  ([a-z]+)  ", capsys.readouterr().out)
    assert listed == [name for rows in sections.values() for name, _, _ in rows if name != "hook"]


def test_a_command_s_help_is_its_summary_and_then_its_docstring(capsys):
    run_command(["promote", "--help"])
    assert "  Record what holds a rule from now on.\n\n  SLUG is the name" in capsys.readouterr().out


def test_help_imports_no_command():
    program = "import sys; from memory_backlog.cli.main import *; run_command(['-h']); sys.exit(' '.join(sys.modules))"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert set(re.findall(r"memory_backlog\.cli\.(\w+)", loaded)) == {"main", "commands", "options"}
