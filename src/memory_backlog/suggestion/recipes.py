"""Tells which recipe, or ready-made guard, a rule asks for.

Most rules that mention a subject do not ask for its recipe ("never commit secrets"), and some ask for the opposite
("commit without asking"). So a rule gets a recipe only if it has a wording below that asks for it, and none that
contradicts it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from memory_backlog.mirror.entry import Entry
from memory_backlog.suggestion.concepts import Clause, clauses, may_mention
from memory_backlog.suggestion.passages import opening_sentences, sentences

_ANY = 100
_LIGHT = {"not", "always", "use", "user", "ask", "auto", "directly", "commit", "push", "stage", "requires"}
"""Concepts that do not change what a wording asks for, so they never count as spare words."""
_OPENING_CLAUSES = 3
_VOTES_NEEDED = 2
_GLANCE = 160


class Wording:
    """Fits a clause that has all of `needs`, none of `unless`, and at most `spare` other words, in any order.

    The words are concepts of `lexicon.toml`. `a|b` is a choice, `-push` is "push" under a negation,
    and `?` is a word that the lexicon lacks.
    """

    def __init__(self, needs: str, spare: int = _ANY, unless: str = "") -> None:
        self._needs = [frozenset(choices.split("|")) for choices in needs.split()]
        self._expected = _LIGHT.union(*self._needs, (f"-{concept}" for concept in _LIGHT))
        self._spare = spare
        self._unless = frozenset(unless.split())

    def fits(self, clause: Clause) -> bool:
        if any(choices.isdisjoint(clause) for choices in self._needs) or not self._unless.isdisjoint(clause):
            return False
        return sum(concept not in self._expected for concept in clause) <= self._spare


@dataclass(frozen=True)
class Subject:
    recipe: str
    concept: str
    """The rule must mention this somewhere."""
    asks: tuple[Wording, ...]
    contradicts: tuple[Wording, ...] = ()


def _ban(recipe: str, concept: str, *asks: Wording) -> Subject:
    """A recipe that forbids one thing outright."""
    return Subject(
        recipe,
        concept,
        asks=(
            Wording(f"-{concept}", unless="-delete"),
            Wording(f"without {concept}", spare=1, unless="not"),
            *asks,
        ),
        contradicts=(
            Wording(f"{concept} fine"),
            Wording(f"{concept} always", spare=1, unless="without not delete ask"),
        ),
    )


def _consent(recipe: str, act: str) -> Subject:
    """A recipe that has the user asked before a git command."""
    either = f"{act}|-{act}"
    narrower = "-? main -main force -force"  # as in "never push a release without asking"
    return Subject(
        recipe,
        act,
        asks=(
            Wording(f"not -{act}", spare=0),
            Wording(f"not -{act} -auto", spare=1, unless=narrower),
            Wording(f"not {either} without ask|user", spare=3, unless=f"{narrower} test"),
            Wording(f"ask before {either}", spare=0),
            Wording(f"{act} requires ask", spare=0, unless="not"),
            Wording(f"{act} only ask", spare=2, unless=f"{narrower} not file"),
            Wording(f"themselves {act}", spare=1, unless="not"),
            Wording(f"user manually {act}", spare=1, unless="not if"),
        ),
        contradicts=(
            Wording(f"{act} fine", spare=1, unless="not ask if"),
            Wording(f"{act} without ask", unless="not"),
            Wording(f"{either} -ask", spare=1, unless="without"),
        ),
    )


def _only(recipe: str, tool: str, usual: str, *contradicts: Wording) -> Subject:
    """A recipe that allows one package manager in place of the usual one."""
    return Subject(
        recipe,
        tool,
        asks=(Wording(f"-{usual}"), Wording(f"use|always|only {tool}", spare=0), Wording(f"{tool} package", spare=0)),
        contradicts=(Wording(f"-{tool}"), Wording(f"use {usual}"), *contradicts),
    )


SUBJECTS = (
    _ban("no-co-author", "co-author"),
    _ban("no-emoji", "emoji"),
    _ban("no-em-dash", "em-dash"),
    _ban("no-verify", "no-verify"),
    _ban("no-add-all", "add-all"),
    _ban("no-destructive-git", "destructive-git", Wording("ask before destructive-git", spare=1)),
    Subject(
        "no-force-push",
        "force",
        asks=(Wording("-force -push|push"), Wording("ask before force push", spare=1)),
        contradicts=(Wording("force push fine|always"),),
    ),
    Subject(
        "no-commit-on-main",
        "main",
        asks=(
            Wording("not -main -commit|-push|-work", spare=2, unless="-? -force without before if"),
            Wording("main|-main -directly", spare=1, unless="-stage without if"),
        ),
        contradicts=(Wording("main directly|fine commit|push|work", spare=1, unless="not"),),
    ),
    Subject(
        "no-commit-on-main",
        "feature-branch",
        asks=(
            Wording("always feature-branch", spare=0, unless="push stage"),
            Wording("always feature-branch work|before", spare=1, unless="push stage delete"),
        ),
    ),
    _consent("ask-before-commit", "commit"),
    _consent("ask-before-push", "push"),
    Subject(
        "test-before-push",
        "push",
        asks=(
            Wording("test before push", spare=3, unless="not user"),
            Wording("-push without test", spare=2, unless="user"),
        ),
        contradicts=(Wording("-test before push"),),
    ),
    Subject(
        "ask-before-rm",
        "delete",
        asks=(
            Wording("not -delete|delete without ask", spare=0),
            Wording("not -delete|delete -file|file without ask", spare=2),
            Wording("ask before delete", spare=0),
            Wording("ask before delete file", spare=1),
        ),
    ),
    Subject("ask-before-rm", "rm", asks=(Wording("-rm", spare=1), Wording("ask before rm", spare=1))),
    Subject(
        "conventional-commits",
        "conventional",
        asks=(Wording("conventional", spare=2),),
        contradicts=(Wording("-conventional"),),
    ),
    _only("pnpm-only", "pnpm", "npm", Wording("bun")),
    _only("uv-only", "uv", "pip"),
)
"""When a rule asks for several recipes equally often, the first of these wins."""

_CONCEPTS = frozenset(subject.concept for subject in SUBJECTS)


def recipe_for(entry: Entry) -> str | None:
    """The name of the recipe that the rule clearly asks for, such as "no-force-push". None when in doubt.

    The name, the description and the start of the body each have a vote, which counts twice near their beginning.
    One vote is not enough, so an aside at the end of a description gets no recipe. Most rules are about something else
    altogether, and a glance at how they start spares them the reading.
    """
    glance = " ".join(text[:_GLANCE] for text in (entry.slug, entry.name, entry.description, entry.body))
    if not may_mention(glance, _CONCEPTS):
        return None
    title = _read([entry.slug]) + _read(sentences(entry.name))
    description, body = _read(sentences(entry.description)), _read(opening_sentences(entry.body))
    whole = [clause for passage in (title, description, body) for _, clause in passage]
    mentioned = {concept.removeprefix("-") for clause in whole for concept in clause}
    votes: Counter[str] = Counter()
    for subject in SUBJECTS:
        if subject.concept in mentioned and not any(_fits(subject.contradicts, clause) for clause in whole):
            for passage in (title, description, body):
                votes[subject.recipe] += max((vote for vote, each in passage if _fits(subject.asks, each)), default=0)
    return next((recipe for recipe, count in votes.most_common(1) if count >= _VOTES_NEEDED), None)


def _read(passage: list[str]) -> list[tuple[int, Clause]]:
    """Each clause of the sentences, with what its vote counts."""
    return [
        (2 if number == 0 and place < _OPENING_CLAUSES else 1, clause)
        for number, sentence in enumerate(passage)
        for place, clause in enumerate(_with_conditions(clauses(sentence)))
    ]


def _with_conditions(sentence: Iterator[Clause]) -> Iterator[Clause]:
    """In "If the tests fail, don't commit" and "Before you push, ask", the first clause qualifies the second."""
    condition: Clause = []
    for clause in sentence:
        yield condition + clause
        if "if" in clause:
            condition = ["if"]
        elif "before" in clause[:1] + clause[-1:]:
            condition = clause


def _fits(wordings: tuple[Wording, ...], clause: Clause) -> bool:
    return any(wording.fits(clause) for wording in wordings)
