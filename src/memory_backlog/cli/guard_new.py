"""`guard new`"""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from memory_backlog.asking.kept import Drafts
from memory_backlog.backlog.verdicts import find_entry
from memory_backlog.cli.keyboard import stream_to_ask_on
from memory_backlog.cli.output import say
from memory_backlog.config.project import load_project
from memory_backlog.drafts.draft import Draft
from memory_backlog.drafts.literal import mirror_drafts
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location, find_checkout, locate
from memory_backlog.guards import recipes
from memory_backlog.guards.examples import faults
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.saving import save_guard, upgrade_notes
from memory_backlog.install.found import hook_status
from memory_backlog.memories.personal import find_memory, personal_draft
from memory_backlog.suggestion.repository import profiler
from memory_backlog.suggestion.suggesting import suggest


@click.command()
@click.argument("name")
@click.option("--recipe", metavar="RECIPE", help="Start from a tested guard, such as no-force-push or test-first.")
@click.option("--run", metavar="COMMAND", help="With a recipe that has a step: the project's own command.")
@click.option("--personal", is_flag=True, help="Keep it in your own settings. It holds in every folder.")
def new(name: str, recipe: str | None, run: str | None, personal: bool) -> int:
    """NAME is the slug of the mirror whose rule the guard holds, or any name for a guard that stands alone.
    The draft of that mirror, or with --personal of that memory, is written if it has one, and otherwise
    a skeleton to fill in.
    An unknown RECIPE prints the list of recipes.
    """
    location = None if personal else locate(Path())
    root = location and location.root
    drafts = () if recipe else _drafts_of(name, location) if location else _personal_drafts_of(name)
    text = _with_command(drafts[0].guard if drafts else recipes.recipe_text(recipe), run, is_recipe=bool(recipe))
    path = save_guard(root, name, recipes.made_personal(recipe, text) if personal else text)
    if recipe or drafts:
        guard = parse_guard(name, text.encode())
        say(f"Wrote {path} ({guard.action}): {guard.message}")
        say(f"See what it would have stopped: memory-backlog guard replay {name}")
    else:
        say(f"Wrote {path}. It stops nothing until you fill it in, as its comments explain.")
        say(f"Then run its examples: memory-backlog guard test {name}")
        say(f"Or delete it, and start from a tested guard with --recipe: {', '.join(recipes.recipe_names())}")
    if root and drafts[1:]:
        say(f"Save the mirror's other drafts: memory-backlog audit {shlex.quote(drafts[0].path)} --write")
    if root:
        say(f"If it holds a mirrored rule, record that: memory-backlog promote {name} --guard")
    for note in (*upgrade_notes([text] if root else []), *hook_status(root, personal).needed):
        say(note, "note", "yellow")
    return 0


def _drafts_of(slug: str, location: Location) -> Sequence[Draft]:
    try:
        project = load_project(location.root)
        entry = find_entry(project, slug)
    except Failure:  # A guard may stand alone, and needs neither a mirror nor sound settings.
        return ()
    return suggest(entry, profiler(Git(location.root)), Drafts(location, project.redaction).of_mirror(entry)).drafts


def _personal_drafts_of(slug: str) -> Sequence[Draft]:
    """A mirror comes before its memory, as a person may have edited it."""
    location = find_checkout(Path())
    with suppress(Failure):
        if location:
            project = load_project(location.root)
            return mirror_drafts(find_entry(project, slug), project.redaction, is_personal=True)
    with suppress(Failure):
        if (memory := find_memory(slug, location)) and (draft := personal_draft(memory)):
            return [draft]
    return ()


def _with_command(text: str, run: str | None, is_recipe: bool) -> str:
    if not is_recipe or "[[step]]" not in text:
        if run is not None:
            raise UsageError("--run is the command of a step, so it needs --recipe test-first")
        return text
    if run is None and not stream_to_ask_on():
        raise UsageError("this recipe needs the command that runs the tests; give it as in --run 'npm test'")
    text = recipes.with_step_command(text, run or click.prompt("Which command runs the tests?", recipes.STEP_COMMAND))
    try:
        problems = faults(parse_guard("step", text.encode()))
    except FileError as error:
        problems = [error.cause]
    if problems:
        raise UsageError(f"that command makes no step ({problems[0]}); put it in a script or a make target")
    return text
