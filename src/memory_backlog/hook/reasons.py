"""Saying which guards matched a call, and what in it. Only text that the call itself holds is quoted."""

from __future__ import annotations

from memory_backlog.terminal import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.kinds.matcher import Breach
    from memory_backlog.hook.judging import Judgement

MOST_PLACES = 3
MOST_QUOTED = 200
"""Characters, for one guard."""


def reasons(judgement: Judgement) -> Iterator[str]:
    """For each guard its message, and below that the first few things that matched."""
    typed = "\n".join(_strings(judgement.call.event.get("tool_input")))
    by_guard: dict[tuple[str, str], list[Breach]] = {}
    for breach in judgement.breaches:
        by_guard.setdefault((_title(breach.guard, judgement), breach.guard.message), []).append(breach)
    for (title, message), breaches in by_guard.items():
        shown = breaches[:MOST_PLACES]
        places = dict.fromkeys(_what(breach, typed, MOST_QUOTED // len(shown)) for breach in shown)
        more = [f"and {len(breaches) - len(shown)} more"] if breaches != shown else []
        lines = [*f"memory-backlog {title}: {message}".split("\n"), *(f"  {one}" for one in (*places, *more))]
        yield from map(printable, lines)
    for touched in judgement.guards_touched:
        yield printable(f"memory-backlog: this call changes or deletes {touched}.")


def _title(guard: Guard, judgement: Judgement) -> str:
    visited = judgement.applying.visited.get(guard)
    return f"{'personal ' * guard.is_personal}guard {guard.name}" + (f" of {visited.root}" if visited else "")


def _what(breach: Breach, typed: str, width: int) -> str:
    if breach.advice:
        return f"{breach.text}. {breach.advice}"
    if breach.path and not breach.line:
        return breach.path
    text = breach.text.strip()
    if breach.path:
        return f"{breach.path}:{breach.line}" + (f": {_cut(text, width)}" if text and text in typed else "")
    words = [word if word in typed else "..." for word in text.split()[:width]]
    kept = [word for word, last in zip(words, ["", *words], strict=False) if not word == last == "..."]
    return _cut(" ".join(kept), width) if set(kept) - {"..."} else "text that the call reads from elsewhere"


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _strings(inner)
