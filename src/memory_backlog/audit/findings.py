"""The drafts of all the files that were read: each rule once, with a name of its own, and whether a guard holds it."""

import tomllib
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from memory_backlog.asking.kept import Drafts, free_name
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.drafts.draft import Draft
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
    """A mirror's come first, since a guard must have its slug for a name to count as its proof."""
    found: list[Finding] = []
    taken = {*(guard.name for guard in saved.guards), *saved.broken}
    slugs = {file.entry.slug for file in files if file.entry}
    for file, draft, guard in _distinct(sorted(files, key=lambda file: not file.entry), drafts):
        quoting = [one for one in saved.guards if one.source == guard.source]
        holding = (one for one in (*quoting, *saved.guards) if _holds(one, guard))
        holder = next((one.name for one in chain(holding, quoting)), None)
        others = {one.draft.name for one in found} | slugs - {file.entry.slug if file.entry else ""}
        name = free_name(draft.name, others if holder else others | taken)
        found.append(Finding(draft._replace(name=name), guard, holder))
    return found


def _distinct(files: Sequence[RuleFile], drafts: Drafts) -> list[tuple[RuleFile, Draft, Guard]]:
    """Leaves out a draft that does just what an earlier one does, or whose words got one elsewhere that holds it."""
    distinct: list[tuple[RuleFile, Draft, Guard]] = []
    seen = set[str]()
    for file in files:
        for draft in drafts.of(file):
            guard, effect = parse_guard(draft.name, draft.guard.encode(), drafts.is_personal), _effect(draft)
            is_repeated = effect in seen or any(
                one.text == draft.text and (one.path, one.line) != (draft.path, draft.line) and _holds(earlier, guard)
                for _, one, earlier in distinct
            )
            if not is_repeated:
                seen.add(effect)
                distinct.append((file, draft, guard))
    return distinct


def _effect(draft: Draft) -> str:
    table = tomllib.loads(draft.guard)
    return repr(sorted(item for item in table.items() if item[0] not in ("message", "source", "examples")))


def _holds(one: Guard, draft: Guard) -> bool:
    return all(stops(one, example) for example in draft.stops)
