"""Users have what release 1.1 stored, so every later release must open it.

That release wrote the files in `1.1/`. `instructions.md` was its `AGENTS.md`. Never edit them.
"""

import json
from pathlib import Path

import pytest

from tests.support.calls import command, event, read_answer


def stored(name):
    return (Path(__file__).parent / "1.1" / name).read_text()


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("uv-only", lambda: command("pip install requests")),
        ("conventional-commits", lambda: command("git commit -m 'Did things'")),
        ("no-em-dash", lambda: event("Write", {"file_path": "notes.md", "content": "one \N{EM DASH} two"})),
    ],
)
def test_a_guard(repo, run, name, call):
    repo.write(f".memory-backlog/guards/{name}.toml", stored(f"{name}.toml"))
    run("guard", "test")
    answer = read_answer(run("guard", "hook", stdin=json.dumps(call())).out)
    assert answer.decision == "deny"
    assert name in answer.reason


def test_an_instruction_and_its_relapsed_mirror(repo, run):
    repo.write("AGENTS.md", stored("instructions.md"))
    repo.write(repo.path("say-untested"), stored("mirror.md"))
    (entry,) = run("status", "--offline", "--json").json["entries"]
    assert entry["level"] == "instructed"
    assert entry["relapsed"] == "2026-12-26"
