"""Users have what release 1.0 stored, so every later release must open it.

That release wrote the files in `1.0/`, except `memory.md` and the settings that it was given. Only the home folder's
path was then changed, to /home/user. Never edit them.
"""

from datetime import timedelta
from pathlib import Path

import pytest

from memory_backlog.capture.placing import load_placements
from memory_backlog.config.personal import load_personal
from memory_backlog.config.project import load_project
from memory_backlog.config.resolved import validate
from memory_backlog.mirror.entry import Status, Values
from memory_backlog.mirror.reading import read_entry
from memory_backlog.planning.issue import IssueKind, Labels, Marker, Motive
from memory_backlog.planning.markers import recognise
from tests.support.memories import edit, remember, set_personal, write

SLUG = "feedback-squash"
LABELS = Labels("hydraflow-find", "hydraflow-memory-backlog", "hydraflow-memory-backlog-stuck")


def stored(name):
    return (Path(__file__).parent / "1.0" / name).read_text().replace("/home/user", str(Path.home()))


@pytest.fixture
def mirror(repo):
    return repo.write(repo.path(SLUG), stored("mirror.md"))


def test_the_mirror(mirror, run):
    entry = read_entry(mirror.name, stored("mirror.md"))
    assert entry.name == "Squash fixups"
    assert entry.values == Values(Status.ISSUE_OPEN, "local-1")
    assert entry.created.isoformat() == "2026-12-25"
    run("check")


def test_an_issues_body():
    marks = recognise(1, "Retitled", stored("issue.md"), [LABELS.backlog], False, LABELS)
    assert marks.marker == Marker(SLUG, 1, IssueKind.BACKLOG)
    assert marks.digest == "d284492fe62a8e6c"


def test_the_body_of_an_escalation_that_the_loop_closed():
    marks = recognise(2, "Retitled", stored("escalation.md"), [LABELS.stuck], False, LABELS)
    assert marks.marker == Marker(SLUG, 2, IssueKind.ESCALATION)
    assert marks.closed_for is Motive.VERDICT


def test_the_local_issue(repo, mirror, run):
    repo.write(".memory-backlog/issues/local-1.md", stored("local-issue.md"))
    repo.push()
    assert run("tick", "--tracker", "local", "--json").json["actions"] == []
    run("wontfix", SLUG, "--reason", "obsolete")
    repo.push()
    assert run("tick", "--tracker", "local", "--json").json["closed"] == 1


def test_the_ledger(repo, home, mirror, run):
    def states(*arguments):
        return [row["state"] for row in run("mirror", "--json", *arguments).json["memories"]]

    repo.write(".git/memory-backlog/ledger.json", stored("ledger.json"))
    remember("feedback_private.md", folder=repo.root / ".claude/agent-memory/reviewer")
    memory = write(home / "notes/feedback_squash.md", stored("memory.md"))
    assert states() == ["skipped"]
    assert states(memory) == ["unchanged"]
    edit(memory, "Fold", "Meld")
    assert states(memory) == ["updated"]


def test_the_placements(home):
    write(home / ".local/state/memory-backlog/placements.json", stored("placements.json"))
    assert load_placements() == {
        f"{home}/notes/feedback_placed.md": f"{home}/widgets/docs/wiki/memory-feedback/feedback-placed.md",
        f"{home}/notes/feedback_undone.md": None,
    }


def test_the_repositorys_settings(repo):
    repo.write(".memory-backlog.toml", stored("repository-settings.toml"))
    config = validate(load_project(repo.root))
    assert config.max_strikes == 1
    assert config.cooldown == timedelta(hours=36)
    assert config.project.redaction.allow_emails == ("*@widgets.example",)


def test_the_personal_settings():
    set_personal(stored("personal-settings.toml"))
    assert load_personal().asks_first
    assert load_personal().patterns == ("(?i)initech",)
