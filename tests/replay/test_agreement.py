"""The hook, `check` and replay give one answer to one change."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from memory_backlog.proof.block import CLOSING, OPENING
from tests.check.guards import FROZEN, GUARDS, NO_PRINT, NO_TRAILER
from tests.support import calls
from tests.support.repository import MIRRORS

NAMED = {"no-print": NO_PRINT, "no-trailer": NO_TRAILER, "frozen": FROZEN}
PATHS = ["src/a.py", "src/café b.py", "lib/a.py", "AGENTS.md", "migrations/1.sql", f"{MIRRORS}/README.md"]
LINES = ["print(1)", "print(1)\r", "x", "", "print(2)  # memory-backlog: allow no-print", OPENING, CLOSING, "```", "\0"]
MESSAGES = ["Fix", "Fix\n\nMade-By: me", "Fix\n\nNot Made-By: me"]

texts = st.lists(st.sampled_from(LINES), max_size=6).map("\n".join)


def save(repo, **guards):
    for name, text in guards.items():
        repo.write(f"{GUARDS}/{name}.toml", text)


def commit(repo, message):
    repo.git("add", "--all")
    repo.git("commit", "--allow-empty", "--message", message)


def replayed(run):
    return {guard["name"]: guard["commits"] for guard in run("guard", "replay", "--json").json["guards"]}


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(path=st.sampled_from(PATHS), old=st.none() | texts, new=texts, message=st.sampled_from(MESSAGES))
def test_all_three_name_the_same_guards(repo, run, send, path, old, new, message):
    repo.git("reset", "--hard", "origin/main")
    save(repo, **NAMED)
    if old is not None:
        repo.write(path, old)
    commit(repo, "Before")
    before, new = replayed(run), f"{new}\nend\n"

    write = calls.event("Write", {"file_path": str(repo.root / path), "content": new})
    reasons = send(write).reason + send(f"git commit -m '{message}'").reason
    repo.write(path, new)
    commit(repo, message)
    findings = run("check", "--base", "HEAD~", code=None).out

    in_hook = {name for name in NAMED if name in reasons}
    assert {name for name in NAMED if f"guard {name}" in findings} == in_hook
    assert {name for name, count in replayed(run).items() if count > before[name]} == in_hook


def test_replay_passes_over_a_ticks_commit(repo, run):
    save(repo, chore=NO_TRAILER.replace("Made-By:", "chore"))
    repo.merge("squash")
    run("tick", "--tracker", "local")
    assert repo.git("log", "-1", "--format=%s").startswith("chore")
    assert replayed(run) == {"chore": 0}


def test_replay_passes_over_a_commit_that_makes_an_exception(repo, run):
    save(repo, **NAMED)
    repo.write("src/a.py", "print(1)\n")
    commit(repo, "Debug\n\nMade-By: me\nmemory-backlog: allow no-print")
    assert replayed(run) == {"frozen": 0, "no-print": 0, "no-trailer": 1}
