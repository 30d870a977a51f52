"""Plain values and strategies for the tests that need no files."""

from datetime import UTC, datetime, timedelta
from functools import partial

from hypothesis import strategies as st

from memory_backlog.drafts.literal import mirror_drafts
from memory_backlog.mirror.entry import Entry, Status, Values
from memory_backlog.planning.issue import Close, Issue, IssueKind, Labels, Marker, Marks, Reason
from memory_backlog.planning.wording import Context
from memory_backlog.redaction import Rules
from memory_backlog.suggestion import Profiler

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
LABELS = Labels("find", "backlog", "stuck")
CONTEXT = Context(
    LABELS, "https://github.test/acme/widgets/blob/main", (), Profiler(list), partial(mirror_drafts, rules=Rules())
)


def made_of(*pieces, max_size=14):
    return st.lists(st.sampled_from(pieces), max_size=max_size).map("".join)


TEXT = st.text() | made_of(*"ab #:'\"\\\n\t-[{&*!|>%@`,?~", "null", "no", "12", ": ", " #", "\u3000", "\x85", "\u2028")
FRONTMATTER_NOISE = made_of(
    *("\nstatus:", "\nissue:", "\npromoted_in:", "\nwontfix_reason:", "\nname:", "\n", "\r\n", "\n  ", " ", "\t"),
    *(
        "pending",
        "promoted",
        "null",
        "7",
        "#",
        " # c",
        "'",
        '"',
        "\\",
        "\\ud800",
        "|",
        ">-",
        "[",
        "]",
        "{",
        "&a",
        "*a",
        ":",
    ),
    *("- ", "? ", "x", "\r", "\x85", "\x0c", "!!x", "2026-02-30"),
).map("a: b".__add__)


def ago(days):
    return NOW - timedelta(days=days)


def entry(slug="a", status="pending", issue=None, promoted_in=None, wontfix_reason=None, **more):
    values = Values(Status(status), issue, promoted_in, wontfix_reason)
    return Entry(slug, f"mirrors/{slug}.md", **{"name": "Squash fixups", "body": "Fold them in."} | more, values=values)


def issue(number, slug="a", *, filed=None, closed=None, reopened=None, attempt=None, kind="backlog", **more):
    """Times are in days ago. By default issues are filed in order, long ago, and each is its own attempt."""
    marker = Marker(slug, number if attempt is None else attempt, IssueKind(kind))
    marks = Marks(marker, more.pop("digest", None), more.pop("closed_for", None))
    close = {"by": "maintainer"} | more | {"reason": Reason(more.get("reason", "completed"))}
    return Issue(
        id=number,
        url=f"https://github.test/issues/{number}",
        created_at=ago(100 - number if filed is None else filed),
        is_open=closed is None or (reopened is not None and reopened < closed),
        marks=marks if slug else None,
        close=None if closed is None else Close(ago(closed), **close),
        breaks=() if reopened is None else ((ago(max(closed or 0, reopened + 1)), ago(reopened)),),
    )
