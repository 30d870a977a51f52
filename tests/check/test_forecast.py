import pytest

from memory_backlog.check.forecast import forecast
from memory_backlog.mirror.entry import Entry, Status, Values

NEW = Entry("a", "rules/a.md", "A")
OPEN = NEW._replace(values=Values(Status.ISSUE_OPEN, 7))
PROMOTED = NEW._replace(values=Values(Status.PROMOTED, 7, "#9"))


@pytest.mark.parametrize(
    ("old", "new", "effects"),
    [
        (None, NEW, [("file", None)]),
        (NEW, OPEN, []),
        (NEW, None, []),
        (OPEN, None, [("orphan", 7)]),
        (OPEN, OPEN._replace(body="Sharper."), [("refresh", 7)]),
        (OPEN, OPEN._replace(slug="b", path="rules/b.md"), [("refresh", 7)]),
        (OPEN, OPEN._replace(is_parked=True), [("park", 7)]),
        (OPEN, PROMOTED, [("close", 7)]),
        (PROMOTED._replace(is_parked=True), PROMOTED, [("close", 7)]),
        (PROMOTED, PROMOTED._replace(body="Sharper."), []),
        (PROMOTED, NEW._replace(values=Values(Status.PENDING, 7)), [("file", 7)]),
    ],
)
def test_what_merging_a_change_does(old, new, effects):
    found = forecast([old] if old else [], [new] if new else [])
    assert [(effect.action, effect.issue) for effect in found] == effects
