"""The levels as Markdown with a Mermaid chart, for the job summary of a tick in GitHub Actions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from memory_backlog.backlog.levels import Level
from memory_backlog.backlog.overview import Overview
from memory_backlog.cli.status.bar import LOOKS, headline
from memory_backlog.markdown import code_span
from memory_backlog.terminal import printable

RELAPSES_SHOWN = 50


def markdown(overviews: Mapping[str, Overview]) -> str:
    """`overviews` is by repository. If none has an entry there is nothing to draw, and the result is empty."""
    if not (levels := sum((one.levels for one in overviews.values()), Counter[Level]())):
        return ""
    table = _by_repository(overviews, levels) if len(overviews) > 1 else _by_level(levels)
    parts = [[f"## {headline(levels)}"], _chart(levels), table, _relapses(overviews)]
    return "".join(f"\n{text}\n" for lines in parts if (text := "\n".join(lines)))


def _chart(levels: Counter[Level]) -> list[str]:
    return [
        "```mermaid",
        "pie showData",
        *(f'    "{level}" : {levels[level]}' for level in Level if levels[level]),
        "```",
    ]


def _by_level(levels: Counter[Level]) -> Iterator[str]:
    yield from (_row("Level", "Rules", "Meaning"), _row("---", "--:", "---"))
    yield from (_row(level, levels[level], LOOKS[level].meaning) for level in Level if levels[level])


def _by_repository(overviews: Mapping[str, Overview], total: Counter[Level]) -> Iterator[str]:
    yield from (_row("Repository", *Level), _row("---", *["--:"] * len(Level)))
    for repo, one in sorted(overviews.items()):
        if one.levels:
            yield _row(_code(repo), *(one.levels[level] or "" for level in Level))
    yield _row("**Total**", *(total[level] for level in Level))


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
