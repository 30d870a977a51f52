"""A person goes through the new mirrors, and accepts or skips each. Every answer is saved at once."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from memory_backlog import redaction
from memory_backlog.capture.cases import Case, MirrorState
from memory_backlog.capture.correction import within_limit
from memory_backlog.capture.ledger import Row
from memory_backlog.capture.mirroring import Mirroring, open_mirroring
from memory_backlog.capture.request import MirrorRequest, remove_mirror, skip
from memory_backlog.errors import Failure, FileError
from memory_backlog.mirror.folder import Mirror, read_mirror
from memory_backlog.mirror.reading import read_entry


@dataclass(frozen=True, slots=True)
class Answer:
    """What became of one memory, and what the ledger said of it before."""

    case: Case
    before: Row


class Approval:
    """The ledger is locked only while an answer is saved, so that no hook waits while a person reads."""

    def __init__(self, request: MirrorRequest, new: Sequence[Case]) -> None:
        self._request = request
        # Those that deserve the closest look come first, so that "accept the rest" covers the plain ones.
        self._proposed = {one.memory: one for one in sorted(new, key=lambda one: (not one.warnings, not one.redacted))}
        self._edited: dict[Path, Case] = {}
        self._steps: list[list[Answer]] = []

    @property
    def answered(self) -> list[Case]:
        return [answer.case for step in self._steps for answer in step]

    @property
    def waiting(self) -> list[Case]:
        """The mirrors that have no answer yet, as they would be written. The first is the one to ask about."""
        answered = {case.memory for case in self.answered}
        return [self._edited.get(memory, case) for memory, case in self._proposed.items() if memory not in answered]

    def accept(self, cases: Sequence[Case]) -> None:
        """Raises Failure if a memory has changed since it was shown. That one waits again, with its new text."""
        step, changed = self._new_step(), []
        with self._open() as mirroring:
            for shown in cases:
                case, before = self._request.assess(mirroring, shown.memory), mirroring.row(shown.memory)
                if case.state is not MirrorState.NEW:  # a hook has mirrored it meanwhile, say
                    step.append(Answer(case, before))
                elif case.text == self._proposed[shown.memory].text:
                    approved = case._replace(text=shown.text, warnings=shown.warnings)
                    step.append(Answer(mirroring.carry_out(approved), before))
                else:
                    self._proposed[shown.memory] = case
                    self._edited.pop(shown.memory, None)
                    changed.append(shown.memory.name)
        if changed:
            raise Failure(f"{', '.join(changed)} changed while you were reading; this is the new text")

    def skip(self, case: Case) -> None:
        with self._open() as mirroring:
            before = mirroring.row(case.memory)
            self._new_step().append(Answer(skip(mirroring, case.memory), before))

    def postpone(self, case: Case) -> None:
        self._new_step().append(Answer(case, Row()))

    def edit(self, case: Case, text: str) -> None:
        """The edit is redacted too. Once it is accepted it counts as a reviewer's, so nothing overwrites it."""
        with self._open() as mirroring:
            try:
                text = within_limit(redaction.redact(text, mirroring.rules))
                read_entry(str(case.mirror), text)
            except FileError as error:
                raise Failure(f"the edit was not taken: {error.cause}") from None
            self._edited[case.memory] = case._replace(text=text, warnings=mirroring.warnings(text))

    def back(self) -> None:
        """Takes back the latest answer."""
        self._steps = [step for step in self._steps if step]
        if not self._steps:
            raise Failure("there is no earlier answer to take back")
        with self._open() as mirroring:
            for answer in self._steps.pop():
                if answer.case.state is MirrorState.SKIPPED or self._remove(answer.case):
                    mirroring.set_row(answer.case.memory, answer.before)

    def _remove(self, case: Case) -> bool:
        """Removes a mirror that was accepted, unless it has been changed since."""
        if case.state is not MirrorState.CREATED or not case.mirror:
            return False
        mirror = read_mirror(self._request.location.root, case.mirror)
        if is_ours := isinstance(mirror, Mirror) and mirror.text == case.text:
            remove_mirror(self._request.location.root, case.mirror)
        return is_ours

    def _new_step(self) -> list[Answer]:
        self._steps.append([])
        return self._steps[-1]

    def _open(self) -> AbstractContextManager[Mirroring]:
        return open_mirroring(self._request.location, self._request.read)
