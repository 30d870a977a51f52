"""A rule's suggestion. `status`, `triage`, the issue and `guard new` all show this one."""

from collections.abc import Sequence
from typing import NamedTuple

from memory_backlog.drafts.draft import Draft
from memory_backlog.mirror.entry import Entry
from memory_backlog.suggestion.model import Profile, Route
from memory_backlog.suggestion.profiling import Profiler


class Suggestion(NamedTuple):
    route: Route | None
    """None if the rule's words suggest no way to hold it."""
    drafts: Sequence[Draft]
    """One for each rule in the mirror that has one. There are none off the route to a guard."""
    profile: Profile | None

    @property
    def draft(self) -> Draft | None:
        """The one that is named after the mirror."""
        return self.drafts[0] if self.drafts else None

    @property
    def recipe(self) -> str | None:
        """The first recipe that the mirror asks for."""
        return next((draft.recipe for draft in self.drafts if draft.recipe), None)


def suggest(entry: Entry, profiler: Profiler, drafts: Sequence[Draft]) -> Suggestion:
    """The kind that a person wrote in the mirror wins over its drafts, and a draft over the classifier."""
    profile = profiler(entry)
    route = Route.GUARD if drafts and not entry.kind else profile.route if profile else None
    return Suggestion(route, drafts if route is Route.GUARD else (), profile)
