"""`memory-backlog redact`, where only a real process shows the behaviour."""

import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="closes a file descriptor in the child")
def test_a_closed_standard_input_is_named_as_the_cause(tmp_path):
    command = [sys.executable, "-m", "memory_backlog", "redact"]
    ran = subprocess.run(command, cwd=tmp_path, preexec_fn=lambda: os.close(0), capture_output=True, text=True)
    assert ran.returncode == 1
    assert "standard input is closed" in ran.stderr
