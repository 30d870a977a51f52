import os
import select
import signal
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a pipe be made smaller than the output")
def test_unbuffered_output_is_whole_though_a_signal_cuts_a_write_short(repo, run):
    command = [sys.executable, "-u", "-m", "memory_backlog", "guard", "guide"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=4096) as process:
        select.select([process.stdout], [], [])
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        process.send_signal(signal.SIGCONT)
        assert process.stdout.read().decode() == run("guard", "guide").out


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
@pytest.mark.parametrize("argument", ["--version", "redact"])
def test_output_to_a_full_disk_is_one_clear_error(repo, argument):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "memory_backlog", argument]
        done = subprocess.run(command, input="a note", stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "memory-backlog: No space left on device\n")
