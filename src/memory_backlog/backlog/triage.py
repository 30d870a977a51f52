"""Going through the undecided rules. Each decision is saved at once, and can be taken back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from memory_backlog import files, redaction
from memory_backlog.backlog import instructions, verdicts
from memory_backlog.backlog.edits import Edits
from memory_backlog.backlog.triage_questions import Choice, Move, Pile, Question, questions_for
from memory_backlog.check.alike import look_alikes
from memory_backlog.config.project import Project
from memory_backlog.errors import Failure, FileError, explain
from memory_backlog.guards.guard import guard_path
from memory_backlog.mirror.entry import Entry
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.mirror.reading import read_entry
from memory_backlog.suggestion import Profiler

DEFAULT_REASON = "Not worth enforcing"


@dataclass(frozen=True, slots=True)
class Rewrite:
    """One file's text before and after a step. None stands for no file."""

    path: str
    real: Path
    before: str | None
    after: str | None


@dataclass(slots=True)
class Stride:
    """All that one key did, which is what going back undoes."""

    questions_before: list[Question]
    choices: dict[str, Choice] = field(default_factory=dict)
    """By slug."""
    rewrites: list[Rewrite] = field(default_factory=list)


class Triage:
    def __init__(self, project: Project, profiler: Profiler) -> None:
        mirrors = list(read_folder(project.root, project.mirror_dir))
        self.project = project
        self.unreadable = [one for one in mirrors if isinstance(one, Broken)]
        self._entries = {one.entry.slug: one.entry for one in mirrors if isinstance(one, Mirror)}
        self._twins = look_alikes(self._entries.values())
        self._strides: list[Stride] = []
        self.waiting = questions_for(list(self._entries.values()), project, profiler)
        """The rules that have no answer yet. The first is the one to ask about."""

    @property
    def choices(self) -> dict[str, Choice]:
        """The answer for each rule so far, by slug."""
        return {slug: choice for stride in self._strides for slug, choice in stride.choices.items()}

    @property
    def changed(self) -> list[str]:
        """The files that were written, from the repository's root."""
        return sorted({rewrite.path for stride in self._strides for rewrite in stride.rewrites})

    @property
    def undecided(self) -> int:
        """How many rules wait, less those that were left for an issue earlier."""
        return sum(one.pile is not Pile.QUEUED for one in self.waiting)

    @property
    def rest_of_pile(self) -> list[Question]:
        """The current rule, and the waiting ones of its kind."""
        return [one for one in self.waiting if one.pile is self.waiting[0].pile]

    def twin_of(self, question: Question) -> Entry | None:
        """The rule that this one nearly repeats. Once one of the two is declined, the other has no twin."""
        slug = self._twins.get(question.entry.slug, "")
        choice = self.choices.get(slug)
        return None if choice and choice.move is Move.DECLINE else self._entries.get(slug)

    def decide(self, questions: Sequence[Question], choice: Choice | None) -> list[str]:
        """Saves `choice` for each rule, or with None what is suggested for it. Returns remarks for the person.

        A rule whose choice cannot be saved keeps waiting. Failure is raised for it, after the others are saved.
        """
        stride, remarks, failures = Stride(self.waiting), list[str](), []
        try:
            for question in questions:
                chosen = choice or question.suggested
                try:
                    with self._undoable(stride, _files_of(question.entry, chosen.move)):
                        remarks += self._save(question, chosen)
                    stride.choices[question.entry.slug] = chosen
                except (Failure, OSError) as error:
                    failures.append(explain(error))
        finally:
            if stride.choices:
                self._strides.append(stride)
                self.waiting = [one for one in self.waiting if one.entry.slug not in stride.choices]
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
        question, stride = self.waiting[0], Stride(self.waiting)
        path, edited = question.entry.path, redaction.redact(edited, self.project.redaction)
        try:
            entry = read_entry(path, edited)
        except FileError as error:
            raise Failure(f"the edit was not taken: {error.cause}") from None
        with self._undoable(stride, [path]):
            self._replace_file(path, shown, edited)
        if stride.rewrites:
            self._strides.append(stride)
            self.revise(replace(question, entry=entry))

    def back(self) -> None:
        """Takes back the latest decision or edit."""
        if not self._strides:
            raise Failure("there is no earlier decision to take back")
        stride = self._strides[-1]
        for rewrite in {one.real: one for one in stride.rewrites}.values():
            if _text_at(rewrite.real) != rewrite.after:
                raise Failure(f"{rewrite.path} has been changed since, so that decision is not taken back")
        _restore(stride.rewrites)
        self.waiting = self._strides.pop().questions_before

    def _save(self, question: Question, choice: Choice) -> Sequence[str]:
        project, entry = self.project, question.entry
        match choice.move:
            case Move.GUARD:
                if not question.offer:
                    raise Failure(f"there is no guard on offer for {entry.slug}")
                self._replace_file(guard_path(entry.slug), question.saved_guard, question.offer.text)
                return verdicts.promote_guard(project, entry).remarks
            case Move.INSTRUCTION:
                return verdicts.promote_instruction(project, [entry], choice.text).remarks
            case Move.ISSUE:
                if entry.values.has_verdict or entry.relapsed:
                    verdicts.refile(project, entry)
                return verdicts.prioritise(project, entry, choice.priority).remarks
            case Move.DECLINE:
                return verdicts.decline(project, [entry], choice.text or DEFAULT_REASON).remarks
            case Move.SKIP:
                return ()

    def _replace_file(self, path: str, expected: str, text: str) -> None:
        def replaced(current: str) -> str:
            if current != expected:
                raise FileError("somebody has changed it meanwhile (quit, and run triage again)")
            return text

        edits = Edits(self.project.root)
        edits.change(path, replaced)
        edits.save()

    @contextmanager
    def _undoable(self, stride: Stride, paths: Sequence[str]) -> Iterator[None]:
        """Notes what the block does to these files. If it fails, or Ctrl-C cuts it short, they are put back."""
        named = {Path(Edits(self.project.root).real(path)): path for path in reversed(paths)}
        before = {real: _text_at(real) for real in named}

        def rewrites() -> list[Rewrite]:
            every = (Rewrite(path, real, before[real], _text_at(real)) for real, path in named.items())
            return [one for one in every if one.after != one.before]

        try:
            yield
        except BaseException:
            _restore(rewrites())
            raise
        stride.rewrites += rewrites()


def _files_of(entry: Entry, move: Move) -> list[str]:
    """All that a move may write."""
    others = {Move.GUARD: [guard_path(entry.slug)], Move.INSTRUCTION: list(instructions.FILES)}
    return [entry.path, *others.get(move, [])]


def _text_at(real: Path) -> str | None:
    """None also for a file that cannot be read, which no step will then write."""
    try:
        return files.read_text(real)
    except FileError:
        return None


def _restore(rewrites: Sequence[Rewrite]) -> None:
    for rewrite in reversed(rewrites):
        if rewrite.before is None:
            rewrite.real.unlink(missing_ok=True)
        else:
            files.write_text(rewrite.real, rewrite.before)
