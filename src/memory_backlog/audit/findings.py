"""The drafts of all the files that were read: each rule once, with a name of its own, and whether a guard holds it."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from memory_backlog.asking.kept import Drafts
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.drafts.draft import Draft, with_distinct_names
from memory_backlog.guards.examples import stops
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.loading import GuardFolder
from memory_backlog.guards.parsing import parse_guard


class Finding(NamedTuple):
    draft: Draft
    guard: Guard
    """The draft, parsed."""
    guarded_by: str | None


def findings(files: Sequence[RuleFile], drafts: Drafts, saved: GuardFolder) -> list[Finding]:
    """A guard proves a mirror's rule by having its slug for a name, so mirrors come first and keep those names."""
    guards = dict(_distinct(sorted(files, key=lambda file: not file.entry), drafts))
    holders = {draft: _holder(guard, saved.guards) for draft, guard in guards.items()}
    slugs = {file.entry.slug: file.path for file in files if file.entry}
    in_use = {*(guard.name for guard in saved.guards), *saved.broken}

    def is_taken(draft: Draft, name: str) -> bool:
        return slugs.get(name, draft.path) != draft.path or (name in in_use and not holders[draft])

    named = with_distinct_names(guards, is_taken)
    return list(map(Finding, named, guards.values(), holders.values()))


def _distinct(files: Sequence[RuleFile], drafts: Drafts) -> Iterator[tuple[Draft, Guard]]:
    """Leaves out a draft that does just what an earlier one does, or whose words got one elsewhere that holds it."""
    effects, by_words = set[str](), defaultdict[str, list[tuple[Draft, Guard]]](list)
    for draft in (one for file in files for one in drafts.of(file)):
        guard, effect = parse_guard(draft.name, draft.guard.encode(), drafts.is_personal), _effect(draft)
        elsewhere = (other for one, other in by_words[draft.text] if (one.path, one.line) != (draft.path, draft.line))
        if effect not in effects and not any(_holds(other, guard) for other in elsewhere):
            effects.add(effect)
            by_words[draft.text].append((draft, guard))
            yield draft, guard


def _holder(draft: Guard, saved: Sequence[Guard]) -> str | None:
    """One sentence can have two guards, so of those with the draft's source, the one that holds it is named."""
    quoting = [one for one in saved if one.source == draft.source]
    holding = (one for one in (*quoting, *saved) if _holds(one, draft))
    return next((one.name for one in chain(holding, quoting)), None)


def _effect(draft: Draft) -> str:
    table = tomllib.loads(draft.guard)
    return repr(sorted(item for item in table.items() if item[0] not in ("message", "source", "examples")))


def _holds(one: Guard, draft: Guard) -> bool:
    return all(stops(one, example) for example in draft.stops)
