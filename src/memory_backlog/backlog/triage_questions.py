"""Which rules need a person's decision, what kind each is, and what to suggest for it."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from memory_backlog import files, links
from memory_backlog.config.project import Project
from memory_backlog.drafts.draft import Draft, numbered
from memory_backlog.errors import Failure, FileError
from memory_backlog.guards.examples import faults
from memory_backlog.guards.guard import Guard, guard_path
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.recipes import recipe_text
from memory_backlog.mirror.entry import Entry, Priority, Status
from memory_backlog.mirror.reading import mirror_header
from memory_backlog.suggestion import Route
from memory_backlog.suggestion.suggesting import Suggestion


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
    MINE = auto()
    SKIP = auto()


@dataclass(frozen=True, slots=True)
class Choice:
    """A person's answer for a rule."""

    move: Move
    text: str | None = None
    """The instruction's line, or the reason for declining."""
    priority: Priority = Priority.NORMAL


class Offer(NamedTuple):
    """A guard that passes its examples, and is ready to be saved."""

    guard: Guard
    text: str
    recipe: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    entry: Entry
    category: Category
    advice: str
    """One sentence on what would have to be built, or on where the guards on offer came from."""
    saved_guard: str
    """The text of the guard file with this rule's name, if there is one."""
    taken: frozenset[str]
    """The names of all guards and mirrors."""
    offers: Sequence[Offer] = ()
    """A memory may hold several rules. The first guard has the mirror's name."""

    @property
    def suggested(self) -> Choice:
        return Choice(Move.GUARD) if self.offers else _SUGGESTED[self.category]

    def with_guards(self, texts: Sequence[str], drafts: Sequence[Draft] = ()) -> "Question":
        """Offers these guard files. Raises Failure unless each passes its examples. `drafts` has their origins."""
        offers, free = list[Offer](), (name for name in numbered(self.entry.slug) if name not in self.taken)
        for text in texts:
            name = next(free) if offers else self.entry.slug
            try:
                guard = parse_guard(name, text.encode())
            except FileError as error:
                raise Failure(error.at(f"the guard {name}")) from None
            if wrong := faults(guard):
                raise Failure(f"the guard {name}: {wrong[0]}")
            offers.append(Offer(guard, text, next((one.recipe for one in drafts if one.guard == text), None)))
        return replace(self, offers=offers, advice=" ".join(dict.fromkeys(map(_origin, drafts))))

    def with_recipe(self, recipe: str) -> "Question":
        chosen = Draft(self.entry.slug, self.entry.path, 1, self.entry.title, recipe_text(recipe), recipe=recipe)
        return self.with_guards([chosen.guard], [chosen])


_SUGGESTED = {
    Category.RELAPSED: Choice(Move.ISSUE, priority=Priority.HIGH),
    Category.GUARDABLE: Choice(Move.ISSUE),
    Category.REAL_WORK: Choice(Move.ISSUE),
    Category.JUDGEMENT: Choice(Move.INSTRUCTION),
    Category.UNCLEAR: Choice(Move.INSTRUCTION),
    Category.QUEUED: Choice(Move.SKIP),
}
_CATEGORIES = {Route.GUARD: Category.GUARDABLE, Route.ISSUE: Category.REAL_WORK, Route.INSTRUCTION: Category.JUDGEMENT}


def is_undecided(entry: Entry) -> bool:
    """Open or relapsed. A parked rule is left alone, as the loop leaves it."""
    return bool(entry.relapsed or not entry.values.has_verdict) and not entry.is_parked


def questions_for(entries: Sequence[Entry], project: Project, suggest: Callable[[Entry], Suggestion]) -> list[Question]:
    taken = frozenset([*(one.slug for one in entries), *(file.stem for file in project.root.glob(guard_path("*")))])
    questions = (_question(one, project, suggest(one), taken) for one in entries if is_undecided(one))
    return sorted(questions, key=lambda one: one.category.value)


def _question(entry: Entry, project: Project, suggestion: Suggestion, taken: frozenset[str]) -> Question:
    route, drafts, profile = suggestion
    category = _CATEGORIES[route] if route else Category.UNCLEAR
    question = Question(entry, category, profile.advice if profile else "", _saved_guard(project, entry.slug), taken)
    if drafts and not question.saved_guard:
        unsaved = [one for one in drafts if one.guard != _saved_guard(project, one.name)]
        question = question.with_guards([one.guard for one in unsaved], unsaved)
    elif question.saved_guard and not entry.relapsed:  # after a relapse, the guard as it is has proved too weak
        with suppress(Failure):
            question = question.with_guards([question.saved_guard])
    if entry.relapsed:
        return replace(question, category=Category.RELAPSED)
    if question.offers:
        return replace(question, category=Category.GUARD_READY)
    is_queued = entry.values.status is Status.ISSUE_OPEN or mirror_header(entry.frontmatter).get("priority")
    return replace(question, category=Category.QUEUED) if is_queued else question


def _origin(draft: Draft) -> str:
    if draft.recipe:
        return f"From the recipe {draft.recipe}."
    return "Drafted by your agent." if draft.by == "agent" else "Drafted from the rule's words."


def _saved_guard(project: Project, name: str) -> str:
    """Empty for one that cannot be read. Saving another over it then fails, and says why."""
    try:
        real = links.follow(project.root, guard_path(name))
        return files.read_text(real) if os.path.exists(real) else ""
    except FileError:
        return ""
