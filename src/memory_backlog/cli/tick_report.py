"""A tick's result for people: on a terminal, and as an Actions job summary."""

from collections import defaultdict
from collections.abc import Iterator

from memory_backlog.cli.output import say
from memory_backlog.loop.result import Action, TickResult
from memory_backlog.markdown import code_span
from memory_backlog.mirror.entry import issue_name, slug_of
from memory_backlog.planning.steps import FIRST_FILING, Note
from memory_backlog.terminal import printable

ROWS_IN_A_SUMMARY = 200
NAMED_IN_A_GROUP = 5

_VERBS = {
    "file": ("filed", "green"),
    "escalate": ("escalated", "red"),
    "record": ("recorded", "cyan"),
    "promote": ("promoted", "green"),
    "wontfix": ("wontfix", "magenta"),
    "close": ("closed", "cyan"),
    "refresh": ("refreshed", "cyan"),
}
_STATUS_COLOURS = {"ok": "green", "partial": "red", "failed": "red"}


def show(result: TickResult, dry_run: bool) -> None:
    for action in result.actions:
        done, colour = _VERBS[action.action]
        reason = None if action.reason == FIRST_FILING else f"({action.reason})"
        say(
            " ".join(filter(None, [action.slug, action.url, reason])),
            f"would {action.action:8}" if dry_run else f"{done:9}",
            colour,
        )
    for line in _grouped(result.notes):
        say(line, f"{'note':9}", "yellow")
    for problem in result.problems:
        say(_located(problem), f"{'problem':9}", "red")
    if result.publication:
        say(result.publication, f"{'git':9}", "cyan")
    say(_totals(result, dry_run), f"{result.status:9}", _STATUS_COLOURS.get(result.status, "yellow"))


def job_summary(result: TickResult, dry_run: bool) -> str:
    rows = [f"- **Problem:** {_code(_located(problem))}" for problem in result.problems]
    rows += [_row(action) for action in result.actions]
    rows += [f"- Note: {_code(_located(note))}" for note in result.notes]
    if len(rows) > ROWS_IN_A_SUMMARY:
        rows[ROWS_IN_A_SUMMARY:] = [f"- and {len(rows) - ROWS_IN_A_SUMMARY} more, in the log"]
    return "\n".join([f"### Memory backlog: {result.status}", "", _code(_totals(result, dry_run)), "", *rows, "", ""])


def _row(action: Action) -> str:
    issue = issue_name(action.issue) if action.issue is not None else ""
    link = f"[{issue}]({action.url})" if action.url and isinstance(action.issue, int) else issue
    return f"- {action.action} {_code(action.slug)} {link}: {_code(action.reason)}"


def _totals(result: TickResult, dry_run: bool) -> str:
    counts = [f"{count} {name}" for name, count in result.counts.items() if count]
    if not counts and result.status == "ok":
        counts = [f"{len(result.actions)} changed" if result.actions else "nothing to do"]
    totals = ": ".join(filter(None, [result.repo, ", ".join(counts)]))
    return f"{totals} (dry run: that is the plan, and nothing was changed)" if dry_run else totals


def _grouped(notes: list[Note]) -> Iterator[str]:
    """Sixty new mirrors are skipped for one reason, which is said once."""
    alike = defaultdict(list)
    for note in notes:
        alike[note.message].append(note)
    for message, group in alike.items():
        if len(group) <= NAMED_IN_A_GROUP + 1:
            yield from map(_located, group)
        else:
            names = ", ".join(slug_of(note.path) for note in group[:NAMED_IN_A_GROUP])
            yield f"{names} and {len(group) - NAMED_IN_A_GROUP} more: {message}"


def _located(note: Note) -> str:
    """A broken mirror's message begins with its file's name and line, so the two are joined."""
    folder, _, name = note.path.rpartition("/")
    if note.path and note.message.startswith(f"{name}:"):
        return f"{folder}/{note.message}"
    return f"{note.path}: {note.message}" if note.path else note.message


def _code(text: str) -> str:
    return code_span(printable(text))
