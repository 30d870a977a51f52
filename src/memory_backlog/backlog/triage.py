"""Going through the undecided rules. Each decision is saved at once, and can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from memory_backlog import files, redaction
from memory_backlog.asking.kept import Drafts
from memory_backlog.backlog import verdicts
from memory_backlog.backlog.edits import Edits, Rewrite, undo
from memory_backlog.backlog.only_mine import unskip, withdraw
from memory_backlog.backlog.triage_questions import Category, Choice, Move, Offer, Question, questions_for
from memory_backlog.check.alike import look_alikes
from memory_backlog.config.project import Project
from memory_backlog.errors import Failure, FileError, explain
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location
from memory_backlog.mirror.entry import Entry
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.mirror.reading import read_entry
from memory_backlog.suggestion.repository import profiler
from memory_backlog.suggestion.suggesting import suggest

DEFAULT_REASON = "Not worth enforcing"


@dataclass(slots=True)
class UndoStep:
    """All that one key did, which is what going back undoes."""

    questions_before: list[Question]
    choices: dict[str, Choice] = field(default_factory=dict)
    """By slug."""
    rewrites: list[Rewrite] = field(default_factory=list)
    skipped_memories: list[str] = field(default_factory=list)


class Triage:
    def __init__(self, location: Location, project: Project, drafts: Drafts) -> None:
        mirrors = list(read_folder(project.root, project.mirror_dir))
        self._location, self.project, profile = location, project, profiler(Git(location.root))
        self.unreadable = [one for one in mirrors if isinstance(one, Broken)]
        self._entries = {one.entry.slug: one.entry for one in mirrors if isinstance(one, Mirror)}
        self._look_alikes = look_alikes(self._entries.values())
        self._steps: list[UndoStep] = []
        entries = list(self._entries.values())
        self.waiting = questions_for(entries, project, lambda one: suggest(one, profile, drafts.of_mirror(one)))
        """The rules that have no answer yet. The first is the one to ask about."""

    @property
    def choices(self) -> dict[str, Choice]:
        """The answer for each rule so far, by slug."""
        return {slug: choice for step in self._steps for slug, choice in step.choices.items()}

    @property
    def changed(self) -> dict[str, Rewrite]:
        """The last change to each file, by its path."""
        return dict(sorted({one.path: one for step in self._steps for one in step.rewrites}.items()))

    @property
    def saved_offers(self) -> list[Offer]:
        """The guards that were saved for the team."""
        asked = ((one, step.choices.get(one.entry.slug)) for step in self._steps for one in step.questions_before)
        return [offer for one, choice in asked if choice and choice.move is Move.GUARD for offer in one.offers]

    @property
    def undecided(self) -> int:
        """How many rules wait, less those that were left for an issue earlier."""
        return sum(one.category is not Category.QUEUED for one in self.waiting)

    @property
    def rest_of_category(self) -> list[Question]:
        """The current rule, and the waiting ones of its kind."""
        return [one for one in self.waiting if one.category is self.waiting[0].category]

    def look_alike_of(self, question: Question) -> Entry | None:
        """The rule that this one nearly repeats. Once one of the two is declined, the other has none."""
        slug = self._look_alikes.get(question.entry.slug, "")
        choice = self.choices.get(slug)
        return None if choice and choice.move in (Move.DECLINE, Move.MINE) else self._entries.get(slug)

    def decide(self, questions: Sequence[Question], choice: Choice | None) -> list[str]:
        """Saves `choice` for each rule, or with None what is suggested for it. Returns remarks for the person.

        A rule whose choice cannot be saved keeps waiting. Failure is raised for it, after the others are saved.
        """
        step, remarks, failures = UndoStep(self.waiting), list[str](), []
        try:
            for question in questions:
                chosen = choice or question.suggested
                try:
                    recorded = self._save(question, chosen, step)
                    remarks += recorded.remarks
                    step.rewrites += recorded.rewrites
                    step.choices[question.entry.slug] = chosen
                except (Failure, OSError) as error:
                    failures.append(explain(error))
        finally:
            if step.choices:
                self._steps.append(step)
                self.waiting = [one for one in self.waiting if one.entry.slug not in step.choices]
        if failures:
            raise Failure(failures[0] + (f" ({len(failures) - 1} more failed too)" if failures[1:] else ""))
        return remarks

    def revise(self, question: Question) -> None:
        """Asks the current question in this form instead, with another guard on offer, say."""
        self.waiting = [question, *self.waiting[1:]]

    def mirror_text(self) -> str:
        return files.read_text(self.project.root / self.waiting[0].entry.path)

    def edit_mirror(self, shown: str, edited: str) -> None:
        """Replaces the current rule's mirror, which was `shown`, with the edited text, redacted."""
        question, edits = self.waiting[0], Edits(self.project.root)
        path, edited = question.entry.path, redaction.redact(edited, self.project.redaction)
        try:
            entry = read_entry(path, edited)
        except FileError as error:
            raise Failure(f"the edit was not taken: {error.cause}") from None
        edits.replace(path, shown, edited)
        if rewrites := edits.save():
            self._steps.append(UndoStep(self.waiting, rewrites=rewrites))
            self.revise(replace(question, entry=entry))

    def back(self) -> None:
        """Takes back the latest decision or edit."""
        if not self._steps:
            raise Failure("there is no earlier decision to take back")
        undo(self.project.root, self._steps[-1].rewrites)
        unskip(self._location, self._steps[-1].skipped_memories)
        self.waiting = self._steps.pop().questions_before

    def _save(self, question: Question, choice: Choice, step: UndoStep) -> verdicts.Recorded:
        project, entry = self.project, question.entry
        match choice.move:
            case Move.GUARD:
                if not question.offers:
                    raise Failure(f"there is no guard on offer for {entry.slug}")
                texts = {offer.guard.name: offer.text for offer in question.offers}
                return verdicts.save_guards(project, entry, texts, replacing=question.saved_guard)
            case Move.INSTRUCTION:
                return verdicts.promote_instruction(project, [entry], choice.text)
            case Move.ISSUE:
                return verdicts.leave_for_issue(project, entry, choice.priority)
            case Move.DECLINE:
                return verdicts.decline(project, [entry], choice.text or DEFAULT_REASON)
            case Move.MINE:
                rewrites, memories, remarks = withdraw(self._location, question)
                step.skipped_memories += memories
                return verdicts.Recorded([], rewrites, remarks)
            case Move.SKIP:
                return verdicts.Recorded([], [])
