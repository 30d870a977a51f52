"""Which rules need a person's decision, what kind each is, and what to suggest for it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from memory_backlog import files, links
from memory_backlog.config.project import Project
from memory_backlog.drafts.literal import mirror_drafts
from memory_backlog.errors import Failure, FileError
from memory_backlog.guards.examples import faults
from memory_backlog.guards.guard import Guard, guard_path
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.recipes import recipe_text
from memory_backlog.mirror.entry import Entry, Priority, Status
from memory_backlog.mirror.reading import mirror_header
from memory_backlog.suggestion import Profiler, Route
from memory_backlog.suggestion.suggesting import suggest


class Category(Enum):
    """The kinds of rule, in the order in which they are asked about."""

    RELAPSED = auto()
    GUARD_READY = auto()
    GUARDABLE = auto()
    REAL_WORK = auto()
    JUDGEMENT = auto()
    UNCLEAR = auto()
    QUEUED = auto()


class Move(Enum):
    GUARD = auto()
    INSTRUCTION = auto()
    ISSUE = auto()
    DECLINE = auto()
    SKIP = auto()


@dataclass(frozen=True, slots=True)
class Choice:
    """A person's answer for a rule."""

    move: Move
    text: str | None = None
    """The instruction's line, or the reason for declining."""
    priority: Priority = Priority.NORMAL


@dataclass(frozen=True, slots=True)
class Offer:
    """A guard that passes its examples, and is ready to be saved."""

    guard: Guard
    text: str
    recipe: str | None


@dataclass(frozen=True, slots=True)
class Question:
    entry: Entry
    category: Category
    advice: str = ""
    """One sentence on what would have to be built."""
    saved_guard: str = ""
    """The text of the guard file with this rule's name, if there is one."""
    offer: Offer | None = None

    @property
    def suggested(self) -> Choice:
        return Choice(Move.GUARD) if self.offer else _SUGGESTED[self.category]

    def with_guard(self, text: str, recipe: str | None = None) -> "Question":
        """Offers this guard file. Raises Failure unless it passes its examples."""
        try:
            guard = parse_guard(self.entry.slug, text.encode())
        except FileError as error:
            raise Failure(error.at("the guard")) from None
        if wrong := faults(guard):
            raise Failure(f"the guard: {wrong[0]}")
        return replace(self, offer=Offer(guard, text, recipe))

    def with_recipe(self, recipe: str) -> "Question":
        return self.with_guard(recipe_text(recipe), recipe)


_SUGGESTED = {
    Category.RELAPSED: Choice(Move.ISSUE, priority=Priority.HIGH),
    Category.GUARDABLE: Choice(Move.ISSUE),
    Category.REAL_WORK: Choice(Move.ISSUE),
    Category.JUDGEMENT: Choice(Move.INSTRUCTION),
    Category.UNCLEAR: Choice(Move.INSTRUCTION),
    Category.QUEUED: Choice(Move.SKIP),
}
_CATEGORIES = {Route.GUARD: Category.GUARDABLE, Route.ISSUE: Category.REAL_WORK, Route.INSTRUCTION: Category.JUDGEMENT}


def questions_for(entries: Sequence[Entry], project: Project, profiler: Profiler) -> list[Question]:
    """One for each rule that is open or has relapsed. A parked rule is left alone, as the loop leaves it."""
    undecided = [one for one in entries if (one.relapsed or not one.values.has_verdict) and not one.is_parked]
    return sorted((_question(one, project, profiler) for one in undecided), key=lambda one: one.category.value)


def _question(entry: Entry, project: Project, profiler: Profiler) -> Question:
    suggestion = suggest(entry, profiler, mirror_drafts(entry, project.redaction))
    route, recipe, profile = suggestion.route, suggestion.recipe, suggestion.profile
    category = _CATEGORIES[route] if route else Category.UNCLEAR
    question = Question(entry, category, profile.advice if profile else "", _saved_guard(project, entry))
    if not question.saved_guard and recipe:
        question = question.with_recipe(recipe)
    elif question.saved_guard and not entry.relapsed:  # after a relapse, the guard as it is has proved too weak
        with suppress(Failure):
            question = question.with_guard(question.saved_guard)
    if entry.relapsed:
        return replace(question, category=Category.RELAPSED)
    if question.offer:
        return replace(question, category=Category.GUARD_READY)
    is_queued = entry.values.status is Status.ISSUE_OPEN or mirror_header(entry.frontmatter).get("priority")
    return replace(question, category=Category.QUEUED) if is_queued else question


def _saved_guard(project: Project, entry: Entry) -> str:
    """Empty for one that cannot be read. Saving another over it then fails, and says why."""
    try:
        real = links.follow(project.root, guard_path(entry.slug))
        return files.read_text(real) if os.path.exists(real) else ""
    except FileError:
        return ""
