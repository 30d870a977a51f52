import subprocess
import sys

import pytest

from memory_backlog.capture.placing import load_placements
from memory_backlog.errors import Failure
from tests.support.memories import remember, write

# Ends the process as SIGKILL would, as soon as the second mirror is in place.
KILLED = """
import os
from memory_backlog.cli.main import run_command

def replace(draft, path, replace=os.replace):
    replace(draft, path)
    if str(path).endswith("feedback-b.md"):
        os._exit(9)

os.replace = replace
run_command(["mirror"])
"""


@pytest.mark.parametrize("were_mirrored", [False, True])
def test_a_run_that_is_killed_never_blames_a_reviewer_later(repo, run, were_mirrored):
    def remember_all(body):
        for name in "abc":
            remember(f"feedback_{name}.md", body=body)

    if were_mirrored:
        remember_all("First.")
        run("mirror")
    remember_all("Second.")
    assert subprocess.run([sys.executable, "-c", KILLED]).returncode == 9
    with (repo.root / ".git/memory-backlog/ledger.journal").open("a") as journal:
        journal.write('\n{"cut off": {"slu')
    remember_all("Third.")
    run("mirror")
    assert all("Third." in repo.path(f"feedback-{name}").read_text() for name in "abc")
    assert not (repo.root / ".git/memory-backlog/ledger.journal").exists()


def test_the_ledger_holds_no_text(repo, run):
    remember(name="Initech", body="Initech complained.\n")
    run("mirror")
    assert "Initech" not in (repo.root / ".git/memory-backlog/ledger.json").read_text()


@pytest.mark.parametrize(("text", "cause"), [('{"version": 2}', "newer"), ("[]", "damaged"), ("", "damaged")])
def test_a_newer_or_damaged_file_is_refused_and_kept(repo, home, run, text, cause):
    ledger = repo.write(".git/memory-backlog/ledger.json", text)
    remember()
    assert cause in run("mirror", code=1).err
    assert ledger.read_text() == text
    write(home / ".local/state/memory-backlog/placements.json", text)
    with pytest.raises(Failure, match=cause):
        load_placements()
