"""Decides what counts as a miss, for the redactor and for a scanner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from memory_backlog.redaction import find, redact

from .cases import Case, Harmless
from .scanners import Scanner, flagged

LEAK_LENGTH = 6


@dataclass(frozen=True)
class Corpus:
    sets: Mapping[str, Sequence[Case]]
    """The credentials, by what surrounds them: prose or code."""
    harmless: Sequence[Harmless]
    memories: Sequence[str]

    @property
    def credentials(self) -> list[Case]:
        return [case for cases in self.sets.values() for case in cases]


@dataclass(frozen=True)
class Score:
    missed: Sequence[Case]
    false_alarms: Sequence[Harmless]
    memory_alarms: int


def score_redactor(corpus: Corpus) -> Score:
    return Score(
        missed=[case for case in corpus.credentials if leaks(case, redact(case.text))],
        false_alarms=[case for case in corpus.harmless if redact(case.text) != case.text],
        memory_alarms=sum(any(finding.is_credential for finding in find(text)) for text in corpus.memories),
    )


def score_scanner(corpus: Corpus, scanner: Scanner) -> Score:
    """A scanner's job is to stop a commit, not to edit it, so any finding in a note earns full credit."""
    cases: list[Case | Harmless] = [*corpus.credentials, *corpus.harmless]
    texts = [*(case.text for case in cases), *corpus.memories]
    alarms = {text for text, alarm in zip(texts, flagged(scanner, texts), strict=True) if alarm}
    return Score(
        missed=[case for case in corpus.credentials if case.text not in alarms],
        false_alarms=[case for case in corpus.harmless if case.text in alarms],
        memory_alarms=sum(text in alarms for text in corpus.memories),
    )


def leaks(case: Case, redacted: str) -> bool:
    """Whether any run of the secret's random parts is left."""
    return any(
        part[start : start + LEAK_LENGTH] in redacted
        for part in case.secret.random_parts
        for start in range(len(part) - LEAK_LENGTH + 1)
    )
