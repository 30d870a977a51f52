"""`guard new` and `guard test`"""

from pathlib import Path

import click

from memory_backlog.asking import prompt
from memory_backlog.cli.output import say
from memory_backlog.git.locate import locate
from memory_backlog.guards.examples import faults
from memory_backlog.guards.guard import GUARD_DIR, guard_path
from memory_backlog.guards.loading import load_guards
from memory_backlog.guards.recipes import recipe_guard, recipe_names, write_guard
from memory_backlog.terminal import counted


@click.command()
@click.argument("name")
@click.option("--recipe", metavar="RECIPE", help="Start from a tested guard, such as no-force-push or uv-only.")
def new(name: str, recipe: str | None) -> int:
    """NAME is the slug of the mirror whose rule the guard holds, or any name for a guard that stands alone.
    An unknown RECIPE prints the list of recipes.
    """
    path = write_guard(locate(Path()).root, name, recipe)
    if recipe:
        guard = recipe_guard(recipe, name)
        say(f"Wrote {path} ({guard.action}): {guard.message}")
        say(f"See what it would have stopped: memory-backlog guard replay {name}")
    else:
        say(f"Wrote {path}. It stops nothing until you fill it in, as its comments explain.")
        say(f"Then run its examples: memory-backlog guard test {name}")
        say(f"Or delete it, and start from a tested guard with --recipe: {', '.join(recipe_names())}")
    say(f"If it holds a mirrored rule, record that: memory-backlog promote {name} --guard")
    return 0


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def test(names: tuple[str, ...]) -> int:
    folder = load_guards(locate(Path()).root).only(names)
    problems = {name: [error.at(guard_path(name))] for name, error in folder.broken.items()}
    problems |= {guard.name: [f"{guard.path}: {fault}" for fault in faults(guard)] for guard in folder.guards}
    if not problems:
        say(f"There are no guards in {GUARD_DIR}. Make one with `memory-backlog guard new NAME`.")
        return 0
    for name in sorted(problems):
        for problem in problems[name]:
            say(problem, "error", "red")
    failed = sum(map(bool, problems.values()))
    say(f"{counted(len(problems) - failed, 'guard')} passed" + (f", {failed} failed." if failed else "."))
    return 1 if failed else 0


@click.command()
def guide() -> int:
    """Tell your agent to run this, and then to write guards for your rules. `audit --with` sends the same text."""
    click.echo(prompt.guide(), nl=False)
    return 0
