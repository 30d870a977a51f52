"""What each key of `triage` does."""

from collections.abc import Sequence

from memory_backlog.backlog.triage import Triage
from memory_backlog.backlog.triage_questions import Choice, Move, Question
from memory_backlog.cli.cards import Card, Terminal
from memory_backlog.cli.triage import cards
from memory_backlog.cli.triage.counting import Counting
from memory_backlog.errors import Failure
from memory_backlog.guards.recipes import recipe_text
from memory_backlog.mirror.entry import Priority
from memory_backlog.terminal import counted

_CHOICES = {
    "enter": None,  # whatever is suggested
    "i": Choice(Move.INSTRUCTION),
    "1": Choice(Move.ISSUE, priority=Priority.HIGH),
    "2": Choice(Move.ISSUE, priority=Priority.NORMAL),
    "3": Choice(Move.ISSUE, priority=Priority.LOW),
    "d": Choice(Move.DECLINE),
    "m": Choice(Move.MINE),
    "s": Choice(Move.SKIP),
}


class TriageKeys:
    def __init__(self, triage: Triage, counting: Counting, terminal: Terminal) -> None:
        self._triage, self._counting, self._terminal = triage, counting, terminal
        self._unfinished: dict[str, list[str]] = {}
        """Guards as they were last left in the editor, by slug, so that one that failed need not be typed again."""

    def run(self) -> None:
        triage, terminal = self._triage, self._terminal
        self._counting.start(offer.guard for one in triage.waiting for offer in one.offers)
        while (key := terminal.ask(cards.overview_card(triage, self._counting))) == "?":
            terminal.ask(cards.help_card())
        while key != "q":
            card = self._card()
            key = terminal.ask(card)
            if key == "enter" and not triage.waiting:
                return
            with terminal.explaining_failures():
                self._press(key, card)

    def _card(self) -> Card:
        if not self._triage.waiting:
            return cards.closing_card(self._triage, self._counting)
        self._counting.start(offer.guard for offer in self._triage.waiting[0].offers)
        return cards.rule_card(self._triage, self._counting)

    def _press(self, key: str, card: Card) -> None:
        triage, terminal = self._triage, self._terminal
        current = triage.waiting[:1]
        match key:
            case _ if key in _CHOICES:
                self._decide(current, _CHOICES[key])
            case "g" if current[0].offers:
                self._decide(current, Choice(Move.GUARD))
            case "g" | "G":
                self._choose_guard(current[0])
            case "I" if line := terminal.ask_line(card, "The line for AGENTS.md"):
                self._decide(current, Choice(Move.INSTRUCTION, line))
            case "D" if reason := terminal.ask_line(card, "Why it is declined"):
                self._decide(current, Choice(Move.DECLINE, reason))
            case "u" if look_alike := triage.look_alike_of(current[0]):
                self._decide(current, Choice(Move.DECLINE, f"Duplicate of {look_alike.slug}"))
            case "a" if (answer := terminal.ask(cards.rest_card(triage, self._counting))) != "escape":
                self._decide(triage.rest_of_category, _CHOICES[answer])
            case "e":
                shown = triage.mirror_text()
                triage.edit_mirror(shown, terminal.edit(shown, ".md"))
            case "b":
                triage.back()
                terminal.tell("Undone.", "dim")
            case "?":
                terminal.ask(cards.help_card())

    def _decide(self, questions: Sequence[Question], choice: Choice | None) -> None:
        if remarks := self._triage.decide(questions, choice):
            self._terminal.tell(remarks[0], "yellow")
            return
        what = counted(len(questions), "rule") if questions[1:] else questions[0].entry.slug
        self._terminal.tell(f"Last answer: {cards.describe(choice or questions[0].suggested)}, for {what}", "dim")

    def _choose_guard(self, question: Question) -> None:
        """Puts other guards on offer. One that is emptied in the editor is dropped. No recipe replaces a saved one."""
        key = "enter" if question.saved_guard else self._terminal.ask(cards.recipes_card(question))
        if key in cards.RECIPE_KEYS:
            self._triage.revise(question.with_recipe(cards.RECIPE_KEYS[key]))
        elif key == "enter":
            slug, offered = question.entry.slug, [offer.text for offer in question.offers]
            texts = self._unfinished.pop(slug, offered) or [question.saved_guard or recipe_text(None)]
            texts = [edited for text in texts if (edited := self._terminal.edit(text, ".toml")).strip()]
            try:
                self._triage.revise(question.with_guards(texts) if texts else question)
            except Failure as error:
                self._unfinished[slug] = texts
                raise Failure(f"{error}. Press G to go on editing it") from None
