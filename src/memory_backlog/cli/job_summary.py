"""The page that GitHub Actions shows for a tick: what it did, and then how well the rules are held."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from memory_backlog.backlog.overview import Overview, overview
from memory_backlog.cli import tick_report
from memory_backlog.cli.status.bar import LOOKS
from memory_backlog.errors import Failure, explain
from memory_backlog.logs import log
from memory_backlog.loop.result import Totals
from memory_backlog.markdown import code_span
from memory_backlog.terminal import printable
from memory_backlog.workspace import Workspace

RELAPSES_SHOWN = 50


@dataclass(slots=True)
class JobSummary:
    path: str
    _levels: dict[str, Overview] = field(default_factory=dict)

    def add_levels(self, workspace: Workspace) -> None:
        repo = workspace.repo or workspace.location.root.name
        try:
            self._levels[repo] = overview(workspace)
        except (Failure, OSError) as error:  # the tick has done its work, and a chart is no reason to call it failed
            log("note", "warning", repo=repo, reason=f"the job summary lacks its levels: {explain(error)}")

    def write(self, totals: Totals, dry_run: bool) -> None:
        with open(self.path, "a", encoding="utf-8") as file:
            file.write(tick_report.as_markdown(totals, dry_run) + markdown(self._levels))


def markdown(overviews: Mapping[str, Overview]) -> str:
    """`overviews` is by repository. If none has an entry there is nothing to draw, and the result is empty."""
    total = Overview.total(overviews.values())
    if not total.levels:
        return ""
    chart = ["```mermaid", "pie showData", *(f'    "{level}" : {total.levels[level]}' for level in total.shown), "```"]
    table = _by_repository(overviews, total) if len(overviews) > 1 else _by_level(total)
    parts = [[f"## {total.headline}"], chart, table, _relapses(overviews)]
    return "".join(f"\n{text}\n" for lines in parts if (text := "\n".join(lines)))


def _by_level(total: Overview) -> Iterator[str]:
    yield from (_row("Level", "Rules", "Meaning"), _row("---", "--:", "---"))
    yield from (_row(level, total.levels[level], LOOKS[level].meaning) for level in total.shown)


def _by_repository(overviews: Mapping[str, Overview], total: Overview) -> Iterator[str]:
    yield from (_row("Repository", *total.shown), _row("---", *["--:"] * len(total.shown)))
    for repo, one in sorted(overviews.items()):
        if one.levels:
            yield _row(_code(repo), *(one.levels[level] or "" for level in total.shown))
    yield _row("**Total**", *(total.levels[level] for level in total.shown))


def _relapses(overviews: Mapping[str, Overview]) -> Iterable[str]:
    items = [
        f"- {_code(slug)} in {_code(repo)}" if len(overviews) > 1 else f"- {_code(slug)}"
        for repo, one in sorted(overviews.items())
        for slug in one.relapsed
    ]
    if len(items) > RELAPSES_SHOWN:
        items[RELAPSES_SHOWN:] = [f"- and {len(items) - RELAPSES_SHOWN} more"]
    return ["**Relapsed**, and waiting for a person:", "", *items] if items else []


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _code(text: str) -> str:
    return code_span(printable(text))
