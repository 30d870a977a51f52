"""What each screen of `triage` shows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from string import ascii_lowercase

from markdown_it import MarkdownIt
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.markdown import Markdown
from rich.rule import Rule
from rich.text import Text

from memory_backlog.backlog.triage import Triage
from memory_backlog.backlog.triage_questions import Category, Choice, Move, Question
from memory_backlog.cli.cards import Card, below_title, columns, one_line, plain
from memory_backlog.cli.triage.counting import Counting
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.recipes import recipe_guard, recipe_names
from memory_backlog.mirror.entry import Entry, Priority
from memory_backlog.terminal import counted

COLOURS = {
    Move.GUARD: "green",
    Move.INSTRUCTION: "blue",
    Move.ISSUE: "yellow",
    Move.DECLINE: "red",
    Move.MINE: "cyan",
    Move.SKIP: "white",
}
MOSTLY_BROKEN = "Most of this project's own history breaks the guard"
RECIPE_KEYS = dict(zip(ascii_lowercase.translate({ord(key): None for key in "jkq"}), recipe_names(), strict=False))

_CATEGORIES = {
    Category.RELAPSED: "Broken again after being promoted",
    Category.GUARD_READY: "A guard is ready",
    Category.GUARDABLE: "A guard could be written",
    Category.REAL_WORK: "Needs a test, a lint rule or a CI step",
    Category.JUDGEMENT: "A matter of judgement",
    Category.UNCLEAR: "Of no clear kind",
    Category.QUEUED: "Already has an issue or a priority",
}
_LONG_LINE = 190  # cells; more would push the rule's text off the screen
_ISSUE_KEYS = {"1 2 3": "issue (high, normal, low)"}
_TERMS = [
    ("guard", "Stops the command, edit or commit that breaks the rule."),
    ("instruction", "One line in AGENTS.md, which every agent reads."),
    ("issue", "The daily tick files one, for someone to build the check."),
]
_HELP = [
    ("Enter", "Do what is suggested."),
    ("g", "Save the guard that is shown. With none, choose a recipe or write one."),
    ("G", "Choose another recipe, or edit the guard, before saving it."),
    ("i", "Add the rule's description to AGENTS.md as an instruction."),
    ("I", "The same, with a line that you type."),
    ("1 2 3", "Leave it for an issue, with high, normal or low priority."),
    ("d", "Decline the rule: it will not be enforced."),
    ("D", "The same, with a reason that you type."),
    ("u", "Decline it as a duplicate of the look-alike that is shown."),
    ("m", "Only mine: remove the uncommitted mirror for good, and save its guard as a personal one."),
    ("e", "Edit the mirror in your editor."),
    ("s", "Skip it for now."),
    ("a", "Give one answer for this rule and the rest of its kind."),
    ("b", "Go back, and undo the last answer."),
    ("q", "Quit. Your answers are saved as you go, so Ctrl-C keeps them too."),
]


def describe(choice: Choice) -> str:
    if choice.move is Move.MINE:
        return "only mine"
    is_ranked = choice.move is Move.ISSUE and choice.priority is not Priority.NORMAL
    return choice.move.name.lower() + (f" ({choice.priority.name.lower()} priority)" if is_ranked else "")


def tally(choices: Mapping[str, Choice]) -> str:
    counts = Counter(choice.move for choice in choices.values())
    words = {Move.DECLINE: "declined", Move.MINE: "only mine", Move.SKIP: "skipped"}
    given = [move for move in Move if counts[move]]
    return ", ".join(counted(counts[move], words.get(move, move.name.lower()), words.get(move)) for move in given)


def overview_card(triage: Triage, counting: Counting) -> Card:
    rows = []
    for category, count in Counter(one.category for one in triage.waiting).items():
        moves = dict.fromkeys(one.suggested.move for one in triage.waiting if one.category is category)
        suggested = Text(" or ").join(Text(move.name.lower(), COLOURS[move]) for move in moves)
        rows.append((Text(f"{count:5}", "bold"), Text(_CATEGORIES[category]), suggested))
    heads = [Text(head, "dim") for head in ("Rules", "Kind", "Suggested")]
    terms = columns((Text(term, COLOURS[Move[term.upper()]]), Text(meaning)) for term, meaning in _TERMS)
    notes = [Text("Each answer is saved at once, and can be undone. Nothing is committed.")]
    if alike := sum(bool(triage.look_alike_of(one)) for one in triage.waiting):
        notes.insert(0, Text(f"{counted(alike, 'rule looks', 'rules look')} much like another.", "magenta"))
    needy = counted(triage.undecided, "rule needs", "rules need") if triage.undecided else "No rule needs"
    title = f"{needy} a decision"
    body = Group(Text(), columns([heads, *rows], stretch=1), Text(), terms)
    late = partial(_warnings, _offered(triage.waiting), counting)
    return Card("triage", title, body, {"enter": "start", "?": "help", "q": "quit"}, notes=notes, late_notes=late)


def rule_card(triage: Triage, counting: Counting) -> Card:
    question, done, rest = triage.waiting[0], len(triage.choices), len(triage.rest_of_category)
    entry, look_alike = question.entry, triage.look_alike_of(question)
    body = [_rule_text(entry)]
    notes = [_suggestion(question)]
    for guard, text, _ in question.offers:
        body += [_section(f"The guard {guard.name}"), plain(text.strip())]
    if look_alike:
        body += [_section("The look-alike"), plain(look_alike.title, "bold"), _rule_text(look_alike)]
        notes.insert(0, one_line(f"Looks like {look_alike.slug}: {look_alike.title}", "magenta"))
    if entry.relapsed:
        notes.insert(0, one_line(f"Broken again on {entry.relapsed}, despite {entry.values.promoted_in}", "red"))
    keys = {"enter": "suggested", "g": "guard", "i": "instruction", **_ISSUE_KEYS, "d": "decline"}
    keys |= {"u": "duplicate"} if look_alike else {}
    keys |= {"m": "only mine", "e": "edit", "s": "skip", "a": f"all {rest} of this kind" if rest > 1 else ""}
    keys |= {"b": "back", "?": "help", "q": "quit"}
    progress = f"{done + 1} of {done + len(triage.waiting)}"
    heading, late = _CATEGORIES[question.category], partial(_guard_notes, _offered([question]), counting)
    return Card(heading, entry.title, Group(*body), keys | {"G I D": ""}, progress, entry.slug, notes, late)


def rest_card(triage: Triage, counting: Counting) -> Card:
    questions = triage.rest_of_category
    body = columns((_move(one.suggested), plain(_gist(one))) for one in questions)
    keys = {"enter": "as suggested", "i": "instruction", **_ISSUE_KEYS, "d": "decline", "s": "skip", "escape": "cancel"}
    rules, late = counted(len(questions), "rule"), partial(_warnings, _offered(questions), counting)
    return Card(_CATEGORIES[questions[0].category], f"One answer for {rules}", body, keys, rules, late_notes=late)


def recipes_card(question: Question) -> Card:
    rows = [
        (Text(key, "bold cyan"), Text(name), one_line(recipe_guard(name, name).message, "dim"))
        for key, name in RECIPE_KEYS.items()
    ]
    keys = {" ".join(RECIPE_KEYS): "", "enter": "write the guard in your editor", "escape": "cancel"}
    notes = [Text("Press a recipe's letter to see what it would have stopped.")]
    return Card("Choose a guard", question.entry.title, columns(rows), keys, notes=notes)


def help_card() -> Card:
    rows = columns((Text(key, "bold cyan"), Text(meaning)) for key, meaning in _HELP)
    return Card("triage", "Keys", rows, {"enter": "return", "escape ? q": ""})


def closing_card(triage: Triage, counting: Counting) -> Card:
    body = columns((_move(choice), one_line(slug)) for slug, choice in triage.choices.items())
    keys = {"enter": "finish", "b": "back", "q": ""}
    late = partial(_warnings, [offer.guard for offer in triage.saved_offers], counting)
    return Card("triage", f"Done: {tally(triage.choices)}", body, keys, "done", late_notes=late)


def _rule_text(entry: Entry) -> RenderableType:
    """HTML is shown as it is written, since rich would leave out a comment, or the `<file>` in `git add <file>`."""
    text = plain(below_title(entry.title, entry.title, entry.description, entry.body)).plain
    rendered = Markdown("", code_theme="ansi_dark", hyperlinks=False)
    rendered.parsed = MarkdownIt("commonmark", {"html": False}).enable("table").disable("entity").parse(text)
    return rendered


def _gist(question: Question) -> str:
    """The line that `AGENTS.md` would get, where that is suggested, and else the rule's title."""
    entry = question.entry
    return entry.description or entry.name if question.suggested.move is Move.INSTRUCTION else entry.title


def _suggestion(question: Question) -> Text:
    entry = question.entry
    if question.offers:
        detail = question.advice or "It passes its examples."
    elif question.saved_guard:
        detail = "Or press g to mend its guard now."
    elif question.category is Category.GUARDABLE:
        detail = "Or press g to make its guard now, from a recipe or by hand."
    elif question.suggested.move is Move.INSTRUCTION:
        detail = _about_line(_gist(question), entry.title)
    else:
        detail = question.advice if question.suggested.move is Move.ISSUE else ""
    return Text.assemble(("Suggested: ", "bold"), _move(question.suggested), ". ", one_line(detail))


def _about_line(line: str, title: str) -> str:
    if cell_len(line) > _LONG_LINE:
        return f"Its line would be the whole description, {len(line)} characters. Press I to type a shorter one."
    return "Its line is the title above." if line == title else f'"{line}"'


def _offered(questions: Sequence[Question]) -> list[Guard]:
    return [offer.guard for one in questions for offer in one.offers]


def _guard_notes(guards: Sequence[Guard], counting: Counting) -> list[Text]:
    """A warning comes first, since a small window cuts the notes short."""
    notes = _warnings(guards, counting)
    for guard in guards:
        notes.append(one_line(f"{guard.action.capitalize()}: {guard.message}"))
        if count := counting.of(guard):
            notes.append(plain(count.sentence, "bold"))
            notes += [one_line(f"{one.day}: {one.text}", "cyan") for one in count.latest[: 0 if guards[1:] else 2]]
    return notes


def _warnings(guards: Sequence[Guard], counting: Counting) -> list[Text]:
    counts = {guard.name: counting.of(guard) for guard in guards}
    broken = ", ".join(name for name, count in counts.items() if count and count.is_most)
    notes = [plain(f"{MOSTLY_BROKEN} {broken}.", "bold red")] if broken else []
    if None in counts.values():
        notes.append(Text("Still counting what would have been stopped in the past...", "dim"))
    return notes


def _section(name: str) -> RenderableType:
    return Group(Text(), Rule(plain(name), style="dim", align="left"))


def _move(choice: Choice) -> Text:
    return Text(describe(choice), f"bold {COLOURS[choice.move]}")
