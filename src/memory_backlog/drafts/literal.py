"""Literal drafts: guards for the rules that name a command, a path or a recipe's subject. They need no model."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial

from memory_backlog.drafts import recipes
from memory_backlog.drafts.clauses import Clause, clauses_in_force, in_full, is_for_a_part, with_subject
from memory_backlog.drafts.commands import shown_in
from memory_backlog.drafts.draft import MOST_DRAFTS, Draft, with_distinct_names
from memory_backlog.drafts.orders import alternatives, ban_in, requirement_in
from memory_backlog.drafts.phrases import without_consent
from memory_backlog.drafts.proposals import Proposal, Scope, for_agents_credit, for_ban, for_recipe, for_requirement
from memory_backlog.drafts.sentences import GAP, Sentence, as_written, read_sentences, sentences_of
from memory_backlog.drafts.source import line_of
from memory_backlog.errors import FileError
from memory_backlog.guards.writing import keys
from memory_backlog.instruction_files import PLACES
from memory_backlog.mirror.entry import Entry
from memory_backlog.redaction import Rules, find, redact
from memory_backlog.terminal import printable

_Proposals = Iterator[tuple[Sentence, Proposal]]

_LONGEST_MESSAGE = 300
_SOURCE_WORDS = 20
_FRONTMATTER = r"(?s)\A---[ \t]*\r?\n.*?\n---[ \t]*(?=\r?\n|\Z)"
# Claude's, Copilot's and Cursor's keys. `**` is every file. Cursor always loads only a rule that says so.
_FOR_SOME_FILES = r"""(?m)^(?:(?:paths|applyTo):(?![\s"'\[-]*\*\*(?:/\*)?["'\]]*\s*$)|globs:|alwaysApply:)"""
_A_COMMAND = rf"{GAP}| --?[a-zA-Z]|\bgit (?!commit|push)\w"
_AN_AGENT = r"(?i)\b(?:claude|codex|copilot|ai|agents?|assistant|yourself)\b"
_STORY = r"(?i)why\b ?(?::|$)"
# Every order has one of these words.
_MAY_ORDER = (
    r"(?i)\b(?:never|not?\b|don.t|instead|rather|before|after|prior|forbidden|banned|prohibited|blocked|disallow)"
)


def literal_drafts(path: str, text: str, rules: Rules, is_personal: bool = False) -> list[Draft]:
    """The drafts for an instruction file, in its order, with distinct names. A rule that is written twice has one.

    `path` is from the repository's root, or with `is_personal` a user's own global file, such as `~/.claude/CLAUDE.md`.
    """
    frontmatter = found[0] if (found := re.match(_FRONTMATTER, text)) else ""
    folder = "" if is_personal else _folder_of(path)
    is_scoped = bool(re.search(_FOR_SOME_FILES, frontmatter)) and not re.search("alwaysApply: *true", frontmatter)
    sentences = read_sentences(text[len(frontmatter) :], first_line=frontmatter.count("\n") + 1)
    proposals = [
        (one, for_agents_credit() if found.recipe == "no-co-author" and re.search(_AN_AGENT, one.text) else found)
        for one, found in _proposals(sentences, text, Scope(folder, is_scoped, is_personal))
    ]
    return with_distinct_names(_drafts(path, proposals, rules))


def mirror_drafts(entry: Entry, rules: Rules, is_personal: bool = False) -> list[Draft]:
    """The drafts for a mirror, named `slug`, `slug-2` and so on."""
    drafts = _drafts(entry.path, _mirror_proposals(entry, Scope(is_personal=is_personal)), rules)
    return with_distinct_names(draft._replace(name=entry.slug) for draft in drafts)


def _folder_of(path: str) -> str:
    """The folder that an instruction file speaks for: "web/" for `web/.claude/CLAUDE.md`, and "" at the root."""
    starts = [start for place in PLACES if (start := f"/{path}/".find(f"/{place}/")) >= 0]
    return path[: min(starts, default=0)]


def _mirror_proposals(entry: Entry, scope: Scope) -> _Proposals:
    """The description and the body state the rule. The title only sums them up, and may leave out a condition."""
    whole = f"{entry.slug}\n{entry.name}\n{entry.description}\n{entry.body}"
    if not _may_hold_a_rule(whole):
        return
    sentences = _in_frontmatter(entry.description, entry)
    conditions = tuple(one.text for one in sentences[:1] if re.match("(?i)(?:if|when|while|during) ", one.text))
    for one in read_sentences(entry.body, first_line=entry.frontmatter.count("\n") + 1):
        if not any(re.match(_STORY, text) for text in (one.before or one.text, *one.leads)):
            sentences.append(one._replace(leads=(*conditions, *one.leads)))
    yield from _proposals(sentences, whole, scope, f"{entry.slug} {entry.name}")
    opening = " ".join(one.text for one in sentences[:2])
    if re.search(_A_COMMAND, opening) or not all(any(clauses_in_force(one)) for one in sentences[:1]):
        return
    titles = _in_frontmatter(entry.name, entry)
    slug = sentences_of(re.sub("[-_]", " ", entry.slug), 1)
    for sentence, proposal in _proposals([*titles, *slug], "", scope, opening):
        if proposal.recipe not in recipes.recipes_contradicted(sentences) | recipes.recipes_narrowed(opening):
            yield sentence if sentence in titles else [*sentences, *titles][0], proposal


def _in_frontmatter(value: str, entry: Entry) -> list[Sentence]:
    return list(sentences_of(value, line_of(value, entry.frontmatter) or 1))


def _may_hold_a_rule(text: str, leads: str = "") -> bool:
    """Most texts are about something else, and this spares them the parser."""
    passage = f"{leads} {text}"
    return (bool(re.search(_MAY_ORDER, passage)) and "`" in text) or recipes.may_ask(passage)


def _proposals(sentences: list[Sentence], text: str, scope: Scope, title: str = "") -> _Proposals:
    """What a clause names for itself comes before a recipe, which might stop more."""
    # These two are slow, and seldom needed.
    contradicted, shown = cache(partial(recipes.recipes_contradicted, sentences)), cache(partial(shown_in, text))
    for sentence in sentences:
        if not _may_hold_a_rule(with_subject(sentence), " ".join(sentence.leads)):
            continue
        here = scope._replace(is_for_some_files=True) if is_for_a_part(sentence) else scope
        topic = " ".join([title, *sentence.leads, sentence.before, sentence.text])
        for clause in clauses_in_force(sentence):
            named = None
            if requirement := requirement_in(clause):
                named = for_requirement(requirement, here)
            elif ban := ban_in(clause, sentence):
                named = for_ban(ban, alternatives(sentence), shown(), here)
            for one in [named] if named else _asked_for(clause, topic, here):
                if named or one.name not in contradicted():
                    yield sentence, one


def _asked_for(clause: Clause, topic: str, scope: Scope) -> list[Proposal]:
    if not scope.is_everything:
        return []
    outright, plain = recipes.recipes_asked(clause, topic), without_consent(clause.text)
    unless_asked = recipes.recipes_asked(clause._replace(text=plain), topic) if plain != clause.text else []
    return [for_recipe(name, plain != clause.text, scope) for name in dict.fromkeys(outright + unless_asked)]


def _drafts(path: str, proposals: Iterable[tuple[Sentence, Proposal]], rules: Rules) -> Iterator[Draft]:
    seen = set()
    for sentence, proposal in proposals:
        if (proposal.recipe, proposal.matchers) in seen:
            continue
        text = _public(sentence, rules)
        words = _quotable(sentence, text)
        top = (proposal.message or keys({"message": text})) + keys({"source": f"{path}::{words}"})
        guard = top + proposal.matchers + proposal.examples
        # A private name in a command or a path cannot be redacted, as the guard would then match something else.
        is_public = proposal.message or not find(proposal.matchers + proposal.examples, rules)
        if words and is_public and _passes(guard):
            seen.add((proposal.recipe, proposal.matchers))
            yield Draft(proposal.name, path, sentence.line, text, guard, recipe=proposal.recipe)
            if len(seen) == MOST_DRAFTS:
                return


def _public(sentence: Sentence, rules: Rules) -> str:
    """The rule as a person or an agent is shown it. What follows it in its paragraph often says what to do instead."""
    text = printable(redact(as_written(f"{in_full(sentence)} {sentence.after}"), rules)).strip()
    if len(text) <= _LONGEST_MESSAGE:
        return text
    whole_sentences, stop, _ = text[:_LONGEST_MESSAGE].rpartition(". ")
    return whole_sentences + "." if stop else text[:_LONGEST_MESSAGE].rpartition(" ")[0] + " ..."


def _quotable(sentence: Sentence, public: str) -> str:
    """The sentence's first words, as far as they are both in the file and in the redacted text."""
    words = as_written(with_subject(sentence)).split()[:_SOURCE_WORDS]
    while words and not (line_of(start := " ".join(words), sentence.paragraph) and start in public):
        words.pop()
    return " ".join(words)


def _passes(guard: str) -> bool:
    from memory_backlog.guards.examples import faults
    from memory_backlog.guards.parsing import parse_guard

    try:
        return not faults(parse_guard("draft", guard.encode()))
    except FileError:
        return False
