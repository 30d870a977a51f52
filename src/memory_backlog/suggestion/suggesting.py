"""A rule's suggestion. `status`, `triage` and the issue all show this one."""

from typing import NamedTuple

from memory_backlog.mirror.entry import Entry
from memory_backlog.suggestion.model import Profile, Route
from memory_backlog.suggestion.profiling import Profiler
from memory_backlog.suggestion.recipes import recipe_for


class Suggestion(NamedTuple):
    route: Route | None
    """None if the rule's words suggest no way to hold it."""
    recipe: str | None
    """A ready-made guard for the rule. There is one only on the route to a guard."""
    profile: Profile | None


def suggest(entry: Entry, profiler: Profiler) -> Suggestion:
    """The kind that a person wrote in the mirror wins over a recipe, and a recipe over the classifier."""
    profile, recipe = profiler(entry), recipe_for(entry)
    route = Route.GUARD if recipe and not entry.kind else profile.route if profile else None
    return Suggestion(route, recipe if route is Route.GUARD else None, profile)
