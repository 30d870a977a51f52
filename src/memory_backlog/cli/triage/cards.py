"""What each screen of `triage` shows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from markdown_it import MarkdownIt
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.markdown import Markdown
from rich.rule import Rule
from rich.text import Text

from memory_backlog.backlog.triage import Triage
from memory_backlog.backlog.triage_questions import Category, Choice, Move, Offer, Question
from memory_backlog.cli.cards import Card, below_title, columns, one_line, plain
from memory_backlog.guards.recipes import recipe_guard, recipe_names
from memory_backlog.mirror.entry import Entry, Priority
from memory_backlog.replay.tally import Replay
from memory_backlog.terminal import counted

COLOURS = {Move.GUARD: "green", Move.INSTRUCTION: "blue", Move.ISSUE: "yellow", Move.DECLINE: "red", Move.SKIP: "white"}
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
    ("e", "Edit the mirror in your editor."),
    ("s", "Skip it for now."),
    ("a", "Give one answer for this rule and the rest of its kind."),
    ("b", "Go back, and undo the last answer."),
    ("q", "Quit. Your answers are saved as you go, so Ctrl-C keeps them too."),
]


def describe(choice: Choice) -> str:
    is_ranked = choice.move is Move.ISSUE and choice.priority is not Priority.NORMAL
    return choice.move.name.lower() + f" ({choice.priority.name.lower()} priority)" * is_ranked


def tally(choices: Mapping[str, Choice]) -> str:
    counts = Counter(choice.move for choice in choices.values())
    nouns = {Move.DECLINE: ("declined", "declined"), Move.SKIP: ("skipped", "skipped")}
    return ", ".join(counted(counts[move], *nouns.get(move, [move.name.lower()])) for move in Move if counts[move])


def overview_card(triage: Triage) -> Card:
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
    return Card("triage", title, body, {"enter": "start", "?": "help", "q": "quit"}, notes=notes)


def rule_card(triage: Triage, replay: Replay | None) -> Card:
    """The current rule. `replay` tells what the guard on offer would have stopped."""
    question, done, rest = triage.waiting[0], len(triage.choices), len(triage.rest_of_category)
    entry, look_alike = question.entry, triage.look_alike_of(question)
    body = [_rule_text(entry)]
    notes = [_suggestion(question)]
    if question.offer and replay:
        body += [_section("The guard"), plain(question.offer.text.strip())]
        notes += _guard_notes(question.offer, replay)
    if look_alike:
        body += [_section("The look-alike"), plain(look_alike.title, "bold"), _rule_text(look_alike)]
        notes.insert(0, one_line(f"Looks like {look_alike.slug}: {look_alike.title}", "magenta"))
    if entry.relapsed:
        notes.insert(0, one_line(f"Broken again on {entry.relapsed}, despite {entry.values.promoted_in}", "red"))
    keys = {"enter": "suggested", "g": "guard", "i": "instruction", **_ISSUE_KEYS, "d": "decline"}
    keys |= {"u": "duplicate"} if look_alike else {}
    keys |= {"e": "edit", "s": "skip", "a": f"all {rest} of this kind" if rest > 1 else ""}
    keys |= {"b": "back", "?": "help", "q": "quit"}
    progress = f"{done + 1} of {done + len(triage.waiting)}"
    heading = _CATEGORIES[question.category]
    return Card(heading, entry.title, Group(*body), keys | {"G I D": ""}, progress, entry.slug, notes)


def rest_card(questions: Sequence[Question]) -> Card:
    body = columns((_move(one.suggested), plain(_gist(one))) for one in questions)
    keys = {"enter": "as suggested", "i": "instruction", **_ISSUE_KEYS, "d": "decline", "s": "skip", "escape": "cancel"}
    rules = counted(len(questions), "rule")
    return Card(_CATEGORIES[questions[0].category], f"One answer for {rules}", body, keys, rules)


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


def closing_card(triage: Triage) -> Card:
    body = columns((_move(choice), one_line(slug)) for slug, choice in triage.choices.items())
    return Card("triage", f"Done: {tally(triage.choices)}", body, {"enter": "finish", "b": "back", "q": ""}, "done")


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
    entry, offer = question.entry, question.offer
    if offer:
        detail = f"From the recipe {offer.recipe}." if offer.recipe else "It passes its examples."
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


def _guard_notes(offer: Offer, replay: Replay) -> list[Text]:
    [found] = replay.guards
    commits = f"{found.commits or 0} of {counted(replay.commits, 'past commit')}"
    calls = f" and {found.calls} of {counted(replay.calls, 'agent call')}" if replay.calls else ""
    return [
        one_line(f"{offer.guard.action.capitalize()}: {offer.guard.message}"),
        Text(f"It would have stopped {commits}{calls}.", "bold"),
        *(one_line(f"{match.day}: {match.text}", "cyan") for match in found.latest[:2]),
    ]


def _section(name: str) -> RenderableType:
    return Group(Text(), Rule(name, style="dim", align="left"))


def _move(choice: Choice) -> Text:
    return Text(describe(choice), f"bold {COLOURS[choice.move]}")
