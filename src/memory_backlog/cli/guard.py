"""`guard test`, `guard try` and `guard guide`"""

import os
from pathlib import Path

import click

from memory_backlog.agents.claude import CLAUDE
from memory_backlog.asking import prompt
from memory_backlog.cli.output import NO_GUARDS, say
from memory_backlog.git.locate import find_checkout
from memory_backlog.guards.comparing import clashes
from memory_backlog.guards.examples import faults
from memory_backlog.guards.loading import load_both
from memory_backlog.hook.answer import PARTIAL
from memory_backlog.hook.call import Call
from memory_backlog.hook.judging import Judgement
from memory_backlog.hook.reasons import reasons
from memory_backlog.terminal import counted


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def test(names: tuple[str, ...]) -> int:
    location, results = find_checkout(Path()), list[list[str]]()
    root = str(location.root) if location else ""
    for folder in load_both(root, names):
        results += [[problem] for problem in folder.problems]
        results += [[f"{guard.path}: {fault}" for fault in faults(guard)] for guard in folder.guards]
    if not results:
        say(NO_GUARDS)
        return 0
    for problem in (problem for problems in sorted(results) for problem in problems):
        say(problem, "error", "red")
    for guard, why in clashes([guard for folder in load_both(root) for guard in folder.guards], root):
        say(f"{guard.path}: {why}", "warning", "yellow")
    failed = sum(map(bool, results))
    say(f"{counted(len(results) - failed, 'guard')} passed" + (f", {failed} failed." if failed else "."))
    return 1 if failed else 0


@click.command("try", context_settings={"ignore_unknown_options": True})
@click.argument("command")
def try_(command: str) -> int:
    """COMMAND is a shell command, in quotes. It is not run, and nothing is recorded. Exits 1 if a guard matches."""
    call = Call(CLAUDE, {"cwd": os.getcwd(), "tool_name": "Bash", "tool_input": {"command": command}}, is_trial=True)
    judgement = Judgement(call)
    for line in reasons(judgement):
        say(line.removeprefix("memory-backlog").removeprefix(":").removeprefix(" ") if line[:1] != " " else line)
    for notice in [*call.notices, PARTIAL] if judgement.is_partial else call.notices:
        say(notice, "warning", "yellow")
    actions = {breach.action for breach in judgement.breaches} | ({"ask"} if judgement.guards_touched else set())
    outcomes = {"deny": "stopped", "remind": "stopped once in a session", "ask": "shown to the user for approval"}
    outcome = next((outcomes[action] for action in outcomes if action in actions), None)
    say(f"An agent's call would be {outcome}." if outcome else "No guard matches.")
    return int(bool(outcome))


@click.command()
def guide() -> int:
    """Tell your agent to run this, and then to write guards for your rules. `audit --with` sends the same text."""
    click.echo(prompt.guide(), nl=False)
    return 0
