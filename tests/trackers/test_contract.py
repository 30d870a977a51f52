"""What the loop relies on, held against both trackers."""

from dataclasses import replace

import pytest
from github import Auth

from memory_backlog.planning import markers
from memory_backlog.planning.issue import PAUSE_LABEL, Fate, IssueKind, Marker, NewIssue, Reason, Thread
from memory_backlog.retry import RetryPolicy
from memory_backlog.trackers.client import Access, Client
from memory_backlog.trackers.github import GitHubTracker
from memory_backlog.trackers.local import LocalTracker
from memory_backlog.workspace import utc_now
from tests.support.values import LABELS

MARKER = Marker("a", 1, IssueKind.BACKLOG)
NEW_ISSUE = NewIssue("Rule: it's #1", f"{markers.marker_line(MARKER)}\n\n---\n\uaddc\uce59", ("find", "backlog"))


class OnGitHub:
    def __init__(self, request):
        self.github = request.getfixturevalue("github")
        self.tickets = self.github.repo.tickets

    def tracker(self):
        return GitHubTracker(
            Client(Access(Auth.Token(self.github.token)), self.github.url, RetryPolicy()), "acme/widgets", LABELS
        )

    def close(self, issue, reason="completed", fixed_in=None):
        self.github.repo.close(self.tickets[issue], reason, closer=fixed_in)

    def reopen(self, issue):
        self.github.repo.reopen(self.tickets[issue])

    def delete(self, issue):
        self.tickets[issue].gone = "deleted"


class InFiles:
    def __init__(self, request):
        self.root = request.getfixturevalue("home")

    def tracker(self):
        return LocalTracker(self.root, LABELS, utc_now)

    def close(self, issue, reason="completed", fixed_in="null"):
        self._edit(issue, "state: open", "state: closed")
        self._edit(issue, "\nstate_reason: null", f"\nstate_reason: {reason}")
        self._edit(issue, "\nfixed_in: null", f"\nfixed_in: {fixed_in}")

    def reopen(self, issue):
        self._edit(issue, "state: closed", "state: open")

    def delete(self, issue):
        self._path(issue).unlink()

    def _edit(self, issue, old, new):
        self._path(issue).write_text(self._path(issue).read_text().replace(old, new))

    def _path(self, issue):
        return self.root / f".memory-backlog/issues/{issue}.md"


@pytest.fixture(params=[OnGitHub, InFiles])
def people(request):
    """Those who use the tracker by hand. Each `tracker()` is a new tick's."""
    return request.param(request)


@pytest.fixture
def issue(people):
    return people.tracker().create(NEW_ISSUE).id


def test_a_created_issue_is_found_in_every_way(people):
    made = people.tracker().create(NEW_ISSUE)
    tracker = people.tracker()
    [listed] = tracker.labelled()
    assert listed._replace(updated_at=None) == made
    assert made.is_open
    assert made.marks.marker == MARKER
    assert made.labels == {"find", "backlog"}
    assert tracker.look_up([made.id]) == [listed]
    assert tracker.authored() == tracker.newest() == [made.id]
    assert tracker.thread(made.id) == Thread(NEW_ISSUE.body, True, False, ())
    assert not any(tracker.mentions([made.id]).values())


def test_a_comment_and_a_close_are_read_back(people, issue):
    people.tracker().comment(issue, "Done: `#1`")
    people.tracker().update(issue, f"{NEW_ISSUE.body}\nMore", Reason.NOT_PLANNED)
    assert people.tracker().thread(issue) == Thread(f"{NEW_ISSUE.body}\nMore", False, False, ("Done: `#1`",))
    assert people.tracker().labelled()[0].close.reason == "not_planned"


def test_a_close_is_kept_through_a_reopening_and_replaced_by_the_next(people, issue):
    people.close(issue, fixed_in="0123456" * 5)
    [closed] = people.tracker().labelled()
    assert not closed.is_open
    assert closed.close.fixed_in == "0123456" * 5
    assert not closed.close.by_app
    people.reopen(issue)
    [reopened] = people.tracker().labelled()
    assert reopened.is_open
    assert reopened.close == closed.close
    assert people.tracker().thread(issue).was_reopened
    people.close(issue, "duplicate")
    [again] = people.tracker().labelled()
    assert again.close.reason == "duplicate"
    assert again.close.fixed_in is None
    assert again.reopened_at == reopened.reopened_at


def test_a_deleted_issue_is_told_from_a_foreign_one_and_its_id_is_not_used_again(people, issue):
    people.delete(issue)
    tracker = people.tracker()
    foreign = 1 if isinstance(issue, str) else "local-1"
    assert tracker.labelled() == tracker.look_up([issue, foreign]) == []
    assert tracker.fate(issue) == Fate.DELETED
    assert tracker.fate(foreign) == Fate.UNKNOWN
    assert tracker.create(NEW_ISSUE).id != issue


def test_a_pause_lasts_while_a_labelled_issue_is_open(people):
    tracker = people.tracker()
    assert tracker.pauses() == []
    first, second = (tracker.create(replace(NEW_ISSUE, labels=("other", PAUSE_LABEL))).id for _ in range(2))
    assert tracker.pauses() == [first, second]
    people.close(first)
    tracker.remove_label(second, PAUSE_LABEL)
    assert tracker.pauses() == []
    assert tracker.look_up([second])[0].labels == {"other"}


def test_a_label_that_was_made_is_not_missing(people):
    people.tracker().create_label("find", "ffffff", "Found")
    assert people.tracker().missing_labels(["find"]) == []
