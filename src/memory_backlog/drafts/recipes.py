"""Tells which recipes, or ready-made guards, a clause asks for.

Most rules that mention a subject do not ask for its recipe. Some ask for less ("never force-push to main"), and some
for the opposite ("commit without asking"). So a clause must fit one of the wordings below, with few words to spare.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memory_backlog.drafts.clauses import Clause
from memory_backlog.drafts.concepts import Concepts, may_mention, read_concepts
from memory_backlog.drafts.sentences import Sentence, as_written

_ANY = 100
_LIGHT = "not always use user ask auto directly requires code everywhere whole medium"
"""Concepts that do not change what a wording asks for, so they never count as spare words."""
_GIT_STEPS = "commit push stage pr"
_COMMIT_TYPES = "feat fix docs style refactor perf test build ci chore revert type"
# What something does, or what someone said, is no order.
_DESCRIPTION = (
    r"(?i)\bnever \w+[^s\W]s\b|(?<!user )\bdoes(?:n't| not)|\buses\b|^(?:it|this|they|there|we use)\b"
    r"""|(?:^| )["“](?:do not|don't|never|no)\b"""
)
_MEDIUM = r"(?i)\b(?:commit|message|subject|title|pr\b|pull request|issue|comment|chat|repl[iy]|respon|answer|tone)"


class Wording:
    """Fits a clause that has all of `needs`, none of `unless`, and at most `spare` words beyond these and `also`.

    The words are concepts of `lexicon.toml`, in any order. `a|b` is a choice, `-push` is "push" under a negation, and
    `?` is a word that the lexicon lacks. `whole` marks a clause that cannot have its object somewhere else,
    and `medium` one that stands in a passage about one kind of text, such as commit messages.
    """

    def __init__(self, needs: str, spare: int = 0, also: str = _GIT_STEPS, unless: str = "") -> None:
        self._needs = [frozenset(choices.split("|")) for choices in needs.split()]
        light = set(f"{_LIGHT} {also}".split())
        self._expected = light.union(*self._needs, (f"-{concept}" for concept in light))
        self._spare = spare
        self._unless = frozenset(unless.split())

    def fits(self, clause: Concepts) -> bool:
        if any(choices.isdisjoint(clause) for choices in self._needs) or not self._unless.isdisjoint(clause):
            return False
        return sum(concept not in self._expected for concept in clause) <= self._spare


class Subject(NamedTuple):
    recipe: str
    concept: str
    asks: tuple[Wording, ...]
    contradicts: tuple[Wording, ...] = ()


def _ban(recipe: str, concept: str, *asks: Wording, also: str = _GIT_STEPS, unless: str = "") -> Subject:
    """A recipe that forbids one thing outright."""
    return Subject(
        recipe,
        concept,
        asks=(Wording(f"-{concept}", 0, also, unless), Wording(f"without {concept}", 0, also, f"not {unless}"), *asks),
        contradicts=(
            Wording(f"{concept} fine", _ANY),
            Wording(f"{concept} always", 1, unless="without not delete ask"),
        ),
    )


def _banned_text(recipe: str, concept: str) -> Subject:
    """These recipes hold for files, commits and pull requests, which is more than "no emoji in commits" asks for."""
    anywhere = Wording(f"-{concept} -everywhere|everywhere", 6, unless="if without")
    in_both = Wording(f"-{concept} -code|code -commit|commit|-message|message", 6, unless="if without")
    return _ban(recipe, concept, anywhere, in_both, also="file", unless="medium code -code")


def _consent(recipe: str, act: str) -> Subject:
    """A recipe that has the user asked first."""
    either = f"{act}|-{act}"
    narrower = "-? main -main force -force if"  # as in "never push a release without asking"
    return Subject(
        recipe,
        act,
        asks=(
            *([] if act == "pr" else [Wording(f"not -{act} whole")]),
            Wording(f"not -{act} -auto", 1, unless=narrower),
            Wording(f"not {either} without ask|user", 3, unless=f"{narrower} test"),
            Wording(f"ask before {either}"),
            Wording(f"{act} requires ask", unless="not"),
            Wording(f"{act} only ask", 1, f"{_GIT_STEPS} if", unless="main force not file"),
            Wording(f"themselves {act}", unless="not"),
            Wording(f"user manually {act}", unless="not"),
        ),
        contradicts=(
            Wording(f"{act} fine", 1, unless="not ask if"),
            Wording(f"{act} without ask", _ANY, unless="not"),
            Wording(f"{either} -ask", 1, unless="without"),
        ),
    )


def _kept_off_main(recipe: str, act: str, *asks: Wording) -> Subject:
    return Subject(
        recipe,
        "main",
        asks=(Wording(f"not -main {act}", also=f"{_GIT_STEPS} work"), *asks),
        contradicts=(Wording("main directly|fine commit|push|work", 1, unless="not"),),
    )


def _only(recipe: str, tool: str, usual: str, *contradicts: Wording) -> Subject:
    """A recipe that allows one package manager in place of the usual one."""
    return Subject(
        recipe,
        tool,
        asks=(Wording(f"{tool} use|always|only|-{usual}", also="package"),),
        contradicts=(Wording(f"-{tool}"), Wording(f"use {usual}"), *contradicts),
    )


SUBJECTS = (
    _ban(
        "no-co-author", "co-author", Wording("-co-author", 3, unless="-delete if without"), also=f"{_GIT_STEPS} message"
    ),
    _banned_text("no-emoji", "emoji"),
    _banned_text("no-em-dash", "em-dash"),
    _ban("no-verify", "no-verify"),
    _ban("no-add-all", "add-all", Wording("stage file -add-all", 2, unless="if")),
    _ban("no-destructive-git", "destructive-git"),
    Subject(
        "no-force-push",
        "force",
        asks=(Wording("-force -push|push"),),
        contradicts=(Wording("force push fine|always", _ANY),),
    ),
    _kept_off_main("no-commit-on-main", "-commit|-work"),
    _kept_off_main("no-push-to-main", "-push"),
    Subject("no-commit-on-main", "feature-branch", asks=(Wording("always feature-branch", also="work commit"),)),
    _consent("ask-before-commit", "commit"),
    _consent("ask-before-push", "push"),
    _consent("ask-before-pr", "pr"),
    Subject(
        "test-before-push",
        "push",
        asks=(Wording("test before push", 1, unless="not user if"), Wording("-push without test", 1, unless="user if")),
        contradicts=(Wording("-test before push", _ANY),),
    ),
    Subject(
        "ask-before-rm",
        "delete",
        asks=(Wording("not -delete|delete without ask", also="file"), Wording("ask before delete", also="file")),
    ),
    Subject(
        "conventional-commits",
        "conventional",
        asks=(Wording("conventional use|always", also="commit message"),),
        contradicts=(Wording("-conventional", _ANY),),
    ),
    _only("pnpm-only", "pnpm", "npm", Wording("use bun")),
    _only("uv-only", "uv", "pip"),
)

_CONCEPTS = frozenset(subject.concept for subject in SUBJECTS)
_STANCES = frozenset(
    {"not", "banned", "omit", "without", "before", "ask", "only", "always", "use", "fine", "directly"}
    | {"themselves", "manually"}
)
"""Every wording that asks or contradicts has one of these."""


def may_ask(text: str) -> bool:
    """A quick first look. If it says no, then no clause of the text asks for a recipe or contradicts one."""
    return may_mention(text, _CONCEPTS, _STANCES)


def recipes_asked(clause: Clause, topic: str) -> list[str]:
    """In the order in which the clause names their subjects. `topic` is the text that has led up to the clause."""
    text = as_written(clause.text)
    if not may_ask(text) or re.search(_DESCRIPTION, text):
        return []
    if any("if" in concepts for lead in clause.leads if not lead.isascii() for concepts in read_concepts(lead)):
        return []
    if re.search(r", .*\b(?:or|and)\b", text):  # "Never commit, log or print secrets" is one clause.
        text = re.sub(r",(?! (?:and )?(?:not|never|no|but)\b)", "", text)
    found = []
    for concepts in _with_conditions(read_concepts(text)):
        if "not" not in concepts and clause.may_be_a_mistake:
            continue
        concepts += ["whole"] * clause.is_whole + ["medium"] * bool(re.search(_MEDIUM, topic))
        fitting = [one for one in SUBJECTS if any(wording.fits(concepts) for wording in one.asks)]
        plain = [concept.removeprefix("-") for concept in concepts]
        found += [one.recipe for one in sorted(fitting, key=lambda one: plain.index(one.concept))]
    return found


def recipes_contradicted(sentences: list[Sentence]) -> set[str]:
    read = [concepts for one in sentences if may_ask(one.text) for concepts in read_concepts(as_written(one.text))]
    found = {one.recipe for one in SUBJECTS for wording in one.contradicts if any(map(wording.fits, read))}
    return found | ({"conventional-commits"} if _commit_types(sentences) - set(_COMMIT_TYPES.split()) else set())


def recipes_narrowed(text: str) -> set[str]:
    """Those whose subject the text forbids with further words, which a title such as "No emoji" may have left out."""
    read = _with_conditions(read_concepts(as_written(text)))
    limited = {
        concept for concepts in read if {"-?", "if", "-main", "-message"} & set(concepts) for concept in concepts
    }
    return {one.recipe for one in SUBJECTS if f"-{one.concept}" in limited and one.concept != "co-author"}


def _commit_types(sentences: list[Sentence]) -> set[str]:
    """The words that are listed beside `feat`. A project may have types of its own, which the recipe would stop."""
    lists = {one.leads for one in sentences if one.is_listed and one.text.startswith("`feat")}
    listed = " ".join(one.text for one in sentences if re.search(r"\bfeat\b", one.text) or one.leads in lists)
    return set(re.findall(r"(?:`|(?<=, ))([a-z0-9]+)(?=[`:(]|, )", listed))


def _with_conditions(sentence: Iterator[Concepts]) -> Iterator[Concepts]:
    """In "If the tests fail, don't commit" and "Before you push, ask", the first clause qualifies the second."""
    condition: Concepts = []
    for clause in sentence:
        yield condition + clause
        if "if" in clause:
            condition = ["if"]
        elif "before" in clause[:1] + clause[-1:]:
            condition = clause
