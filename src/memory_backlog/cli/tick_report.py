"""A tick's result for people: on a terminal, and as an Actions job summary."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from memory_backlog.cli.output import say
from memory_backlog.loop.result import Action, TickResult, TickStatus, Totals
from memory_backlog.markdown import code_span
from memory_backlog.mirror.entry import issue_name, slug_of
from memory_backlog.planning.steps import FIRST_FILING, Note
from memory_backlog.terminal import counted, printable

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
_DRY = " (in a real run; this dry run changed nothing)"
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


def has_news(result: TickResult) -> bool:
    return result.status != "ok" or bool(result.actions or result.notes or result.publication)


def show_totals(totals: Totals, dry_run: bool) -> None:
    status = _run_status(totals)
    say(_run_totals(totals, dry_run), f"{status:9}", _STATUS_COLOURS[status])


def as_markdown(totals: Totals, dry_run: bool) -> str:
    """Of several repositories, those with problems come first, as the rest may be cut off."""
    if len(totals.results) == 1:
        [result] = totals.results
        status, headline, rows = result.status, _totals(result, dry_run), _rows(result)
    else:
        status, headline, rows = _run_status(totals), _run_totals(totals, dry_run), []
        for result in sorted(filter(has_news, totals.results), key=lambda result: not result.problems):
            rows += [f"- {_code(result.repo)}: {result.status}", *(f"  {row}" for row in _rows(result))]
    if len(rows) > ROWS_IN_A_SUMMARY:
        rows[ROWS_IN_A_SUMMARY:] = [f"- and {len(rows) - ROWS_IN_A_SUMMARY} more, in the log"]
    return "\n".join([f"### Memory backlog: {status}", "", _code(headline), "", *rows, "", ""])


def _run_status(totals: Totals) -> TickStatus:
    return "failed" if totals.failed else "partial" if totals.partial else "ok"


def _run_totals(totals: Totals, dry_run: bool) -> str:
    """For example `30 repositories (29 ok, 1 failed): 12 filed; failed: acme/web`."""
    statuses = Counter(result.status for result in totals.results)
    line = counted(len(totals.results), "repository", "repositories")
    line += f" ({', '.join(f'{count} {status}' for status, count in statuses.most_common())})" if statuses else ""
    line += f": {', '.join(_counts(totals.counts)) or 'nothing filed'}{_DRY * dry_run}"
    for status, names in (("partial", totals.partial), ("failed", totals.failed)):
        line += f"; {status}: {', '.join(name or 'the listing of repositories' for name in names)}" if names else ""
    return line


def _counts(counts: dict[str, int]) -> list[str]:
    return [f"{count} {name}" for name, count in counts.items() if count]


def _rows(result: TickResult) -> list[str]:
    rows = [f"- **Problem:** {_code(_located(problem))}" for problem in result.problems]
    rows += [_row(action) for action in result.actions]
    return rows + [f"- Note: {_code(_located(note))}" for note in result.notes]


def _row(action: Action) -> str:
    issue = issue_name(action.issue) if action.issue is not None else ""
    link = f"[{issue}]({action.url})" if action.url and isinstance(action.issue, int) else issue
    return f"- {action.action} {_code(action.slug)} {link}: {_code(action.reason)}"


def _totals(result: TickResult, dry_run: bool) -> str:
    counts = _counts(result.counts)
    if not counts and result.status == "ok":
        idle = "nothing to file" if result.publication else "nothing to do"
        counts = [f"{len(result.actions)} changed" if result.actions else idle]
    return ": ".join(filter(None, [result.repo, ", ".join(counts)])) + _DRY * dry_run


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
