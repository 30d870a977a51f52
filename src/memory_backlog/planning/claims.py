"""Which issues belong to which entry."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory_backlog.mirror.entry import Entry, IssueId, issue_number
from memory_backlog.planning.issue import Fate, Issue


@dataclass(frozen=True, slots=True)
class Observed:
    """What a tick saw of the tracker."""

    issues: Mapping[IssueId, Issue]
    fates: Mapping[IssueId, Fate]
    """Of the ids that entries name and `issues` lacks."""
    repo_names: Collection[str] = ()
    """The repository's names, past and present, in lower case."""


class Claim(NamedTuple):
    entry: Entry
    issues: Sequence[Issue]
    """Oldest first."""
    fate: Fate | None = None
    """Set when `issue` names something that is not among `issues`."""


def claims(entries: Sequence[Entry], slugs: Collection[str], seen: Observed, today: date) -> Iterator[Claim]:
    """Gives each entry its issues. `slugs` are all that have a mirror, readable or not."""
    by_slug = defaultdict(list)
    for issue in seen.issues.values():
        by_slug[issue.slug].append(issue)

    for entry in entries:
        issues = by_slug.pop(entry.slug, [])
        named = seen.issues.get(entry.values.issue) if entry.values.issue is not None else None
        if named and named.is_open and issues == [named]:  # as for nearly every entry that has an issue
            yield Claim(entry, issues)
            continue
        if named and named.slug != entry.slug and is_elsewhere(entry, seen.repo_names):
            named = None
        if named and named.slug is None:
            issues.append(named)  # a person's link
        elif named and named.slug not in slugs:
            issues += by_slug.pop(named.slug, [])  # a rename; a second claimant finds nothing left
        kept = {issue.id: issue for issue in issues if issue.is_open or not _closed_before(issue, entry.created, today)}
        fate = None if named and named.id in kept else _fate(entry, seen)
        yield Claim(entry, [kept[issue] for issue in sorted(kept, key=issue_number)], fate)


def is_elsewhere(entry: Entry, repo_names: Collection[str]) -> bool:
    """Whether `issue` was typed as the address of another repository's issue."""
    return entry.issue_repo is not None and entry.issue_repo.lower() not in repo_names


def _fate(entry: Entry, seen: Observed) -> Fate | None:
    if entry.values.issue is None:
        return None
    if is_elsewhere(entry, seen.repo_names):
        return Fate.TRANSFERRED
    return seen.fates.get(entry.values.issue, Fate.UNKNOWN)


def _closed_before(issue: Issue, created: date | None, today: date) -> bool:
    return issue.close is not None and created is not None and issue.close.at.date() < created <= today
