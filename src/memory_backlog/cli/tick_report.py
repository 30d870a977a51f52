"""A tick's result for people: on a terminal, and as an Actions job summary."""

from memory_backlog.cli.output import say
from memory_backlog.markdown import code_span
from memory_backlog.mirror.entry import issue_name
from memory_backlog.planning.steps import Note
from memory_backlog.terminal import printable
from memory_backlog.tick.result import Action, TickResult

ROWS_IN_A_SUMMARY = 200

_VERBS = {
    "file": ("filed", "green"),
    "escalate": ("escalated", "red"),
    "record": ("recorded", "cyan"),
    "promote": ("promoted", "green"),
    "wontfix": ("declined", "magenta"),
    "close": ("closed", "cyan"),
    "refresh": ("refreshed", "cyan"),
}
_STATUS_COLOURS = {"ok": "green", "partial": "red", "failed": "red"}


def show(result: TickResult, dry_run: bool) -> None:
    for action in result.actions:
        done, colour = _VERBS[action.action]
        detail = (
            action.url
            if action.url and action.action == "file"
            else " ".join(filter(None, [f"({action.reason})", action.url]))
        )
        say(f"{action.slug} {detail}", f"would {action.action:8}" if dry_run else f"{done:9}", colour)
    for note in result.notes:
        say(_located(note), f"{'note':9}", "yellow")
    for problem in result.problems:
        say(_located(problem), f"{'problem':9}", "red")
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
    return f"{totals} (dry run: nothing was changed)" if dry_run else totals


def _located(note: Note) -> str:
    """A broken mirror's message begins with its file's name and line, so the two are joined."""
    folder, _, name = note.path.rpartition("/")
    if note.path and note.message.startswith(f"{name}:"):
        return f"{folder}/{note.message}"
    return f"{note.path}: {note.message}" if note.path else note.message


def _code(text: str) -> str:
    return code_span(printable(text))
