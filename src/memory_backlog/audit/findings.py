"""The drafts of all the files that were read: each rule once, with a name of its own, and whether a guard holds it."""

import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from memory_backlog.asking.kept import Drafts
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.drafts.draft import MOST_DRAFTS, Draft, with_distinct_names
from memory_backlog.guards.comparing import stops_for_the_same_reason
from memory_backlog.guards.guard import Example, Guard
from memory_backlog.guards.loading import GuardFolder
from memory_backlog.guards.parsing import parse_guard


class Finding(NamedTuple):
    draft: Draft
    guard: Guard
    """The draft, parsed."""
    guarded_by: str | None
    partly_guarded_by: Guard | None
    """A saved guard that stops some of the draft's examples, as an older copy of its recipe does."""


def findings(
    files: Sequence[RuleFile], drafts: Drafts, saved: GuardFolder, warn: Callable[[str], None]
) -> list[Finding]:
    """A guard proves a mirror's rule by having its slug for a name, so mirrors come first and keep those names."""
    every = (one for file in sorted(files, key=lambda file: not file.entry) for one in _of_file(file, drafts, warn))
    guards = dict(_distinct(every, drafts.is_personal))
    holders = {draft: _holder(guard, saved.guards) for draft, guard in guards.items()}
    slugs = {file.entry.slug: file.path for file in files if file.entry}
    in_use = {*(guard.name for guard in saved.guards), *saved.broken}

    def is_taken(draft: Draft, name: str) -> bool:
        return slugs.get(name, draft.path) != draft.path or (name in in_use and not holders[draft])

    return [
        Finding(named, guard, holders[draft], None if holders[draft] else _nearest(guard, saved.guards))
        for named, (draft, guard) in zip(with_distinct_names(guards, is_taken), guards.items(), strict=True)
    ]


def _of_file(file: RuleFile, drafts: Drafts, warn: Callable[[str], None]) -> list[Draft]:
    """A mirror's are numbered anew, together with all the others."""
    found = drafts.of(file)
    if len(literal := [one for one in found if one.by == "rule"]) >= MOST_DRAFTS:
        limit = f"a file gets at most {MOST_DRAFTS} literal drafts"
        warn(f"{file.path}:{literal[-1].line}: {limit}, so the rules after this one have none (split the file)")
    return [one._replace(name=file.entry.slug) for one in found] if file.entry else found


def _distinct(drafts: Iterable[Draft], is_personal: bool) -> Iterator[tuple[Draft, Guard]]:
    """Leaves out a draft that does just what an earlier one does, or whose words got one elsewhere that holds it."""
    effects, by_words = set[str](), defaultdict[str, list[tuple[Draft, Guard]]](list)
    for draft in drafts:
        guard, effect = parse_guard(draft.name, draft.guard.encode(), is_personal), _effect(draft)
        elsewhere = (other for one, other in by_words[draft.text] if (one.path, one.line) != (draft.path, draft.line))
        if effect not in effects and not any(_holds(other, guard) for other in elsewhere):
            effects.add(effect)
            by_words[draft.text].append((draft, guard))
            yield draft, guard


def _holder(draft: Guard, saved: Sequence[Guard]) -> str | None:
    """Of several that hold it, the one most like it is named: `no-force-push`, and not `ask-before-push`."""
    ranked = sorted(
        saved, key=lambda one: (one.source != draft.source, one.name != draft.name, one.action != draft.action)
    )
    holding = (one for one in ranked if _holds(one, draft))
    quoting = (one for one in ranked if one.source == draft.source)
    return next((one.name for one in chain(holding, quoting)), None)


def _nearest(draft: Guard, saved: Sequence[Guard]) -> Guard | None:
    misses = {one: len(missed_by(one, draft)) for one in saved}
    return min((one for one in saved if misses[one] < len(draft.stops)), key=misses.__getitem__, default=None)


def missed_by(one: Guard, draft: Guard) -> list[Example]:
    return [example for example in draft.stops if not stops_for_the_same_reason(one, draft, example)]


def _effect(draft: Draft) -> str:
    table = tomllib.loads(draft.guard)
    return repr(sorted(item for item in table.items() if item[0] not in ("message", "source", "examples")))


def _holds(one: Guard, draft: Guard) -> bool:
    return all(stops_for_the_same_reason(one, draft, example) for example in draft.stops)
