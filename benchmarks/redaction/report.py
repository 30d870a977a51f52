"""Renders scores as Markdown. A tool with no score is not installed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from .cases import Case, Harmless
from .scoring import LEAK_LENGTH, Corpus, Score

LEGEND = (
    f"memory-backlog removes a credential whole when no {LEAK_LENGTH}-character run of its random part is left.\n"
    "Scanners remove nothing, so any finding in the note counts, even one that covers only part of the credential."
)


def table(corpus: Corpus, scores: Mapping[str, Score | None]) -> str:
    header = [
        "Tool",
        *(f"Credentials in {name} removed whole" for name in corpus.sets),
        "Harmless sentences changed or flagged",
    ]
    if corpus.memories:
        header.append("Files with a credential alarm")
    rows = [header, ["---"] + ["--:"] * (len(header) - 1)]
    for tool, score in scores.items():
        rows.append([tool, *(_cells(corpus, score) if score else ["absent"] * (len(header) - 1))])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def misses(scores: Mapping[str, Score | None]) -> Iterator[str]:
    for tool, score in scores.items():
        if score:
            yield from _by_category(f"{tool} missed", score.missed)
            yield from _by_category(f"{tool} raised a false alarm", score.false_alarms)


def _cells(corpus: Corpus, score: Score) -> Iterator[str]:
    missed = set(score.missed)
    for cases in corpus.sets.values():
        yield _share(sum(case not in missed for case in cases), len(cases))
    yield _share(len(score.false_alarms), len(corpus.harmless))
    if corpus.memories:
        yield _share(score.memory_alarms, len(corpus.memories))


def _share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count} of {total})"


def _by_category(title: str, cases: Sequence[Case | Harmless]) -> Iterator[str]:
    for category, group in groupby(sorted(cases, key=lambda case: case.category), key=lambda case: case.category):
        lines = [f"    {case.text!r}" for case in group]
        yield "\n".join([f"## {title}: {category} ({len(lines)})", "", *lines])
