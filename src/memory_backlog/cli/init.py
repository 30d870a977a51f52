"""`init`"""

import os
from pathlib import Path

import click

from memory_backlog import files, links
from memory_backlog.agents.agent import Agent
from memory_backlog.agents.registry import AGENTS
from memory_backlog.backlog.instructions import forget_add, teach_add
from memory_backlog.cli.output import say
from memory_backlog.cli.scaffold import SOURCE_VARIABLE, own_action, scaffold
from memory_backlog.config.personal import choose_asking, load_personal, personal_file
from memory_backlog.config.project import Project, load_project
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.git.locate import Location, locate
from memory_backlog.install.claude import keep_out_of_git, settings_warnings
from memory_backlog.install.hooks import has_committed_hook, install_hooks, remove_hooks
from memory_backlog.memories.folders import unmirrored_memories
from memory_backlog.terminal import counted


@click.command()
@click.option(
    "--agent",
    "agents",
    type=click.Choice(list(AGENTS)),
    multiple=True,
    help="Also put the guard hook in this agent's committed settings, for the whole team. Can be repeated.",
)
@click.option("--ask", is_flag=True, help="Do not mirror new memories until you accept each in `mirror`.")
@click.option("--remove", is_flag=True, help="Take your personal hooks out or, with --agent, that committed hook.")
def init(agents: tuple[str, ...], ask: bool, remove: bool) -> int:
    """The hooks go in your personal Claude Code settings. One copies each new feedback memory into the repository, and
    one runs the guards before each command and edit. Running this again mends outdated hooks, and keeps your files.
    """
    location, chosen = locate(Path()), [AGENTS[name] for name in dict.fromkeys(agents)]
    if remove and ask:
        raise UsageError("--ask and --remove do not go together")
    if remove:
        _take_out(location.root, chosen)
    else:
        _set_up(location, chosen, ask)
    return 0


def _set_up(location: Location, agents: list[Agent], ask: bool) -> None:
    project = load_project(location.root)
    load_personal()  # so that a broken file is reported now, and not by the first hook
    for file, changed in install_hooks(location.root, agents).items():
        _report(f"the hooks in {file}", changed)
    keep_out_of_git(location)
    if ask:
        choose_asking()
    if load_personal().asks_first:
        say(f'capture = "ask", for all of your repositories, in {personal_file()}', "set  ", "green")
    _write_scaffold(project)
    for path in teach_add(location.root) if agents else ():
        _report(path, True)
    for agent in agents:
        say(f"in {agent.title}, {agent.needs}", "note ", "yellow")
    for warning in settings_warnings(location):
        say(warning, "warning", "yellow")
    say()
    say(_next_step(location, "your agents" if agents else "Claude Code"), "Next:", "cyan")


def _take_out(root: Path, agents: list[Agent]) -> None:
    changed = remove_hooks(root, agents)
    say(f"Removed the hooks from {' and '.join(changed)}." if changed else "No hooks were installed.")
    if not agents:
        say("Mirrors, guards, workflows and committed hooks stay. `memory-backlog pause` stops the ticks.")
        return
    if not has_committed_hook(root):
        for path in forget_add(root):
            say(f"Removed the sentence about `memory-backlog add` from {path}.")
    say("Your personal hooks stay. `memory-backlog init --remove` takes those out.")


def _write_scaffold(project: Project) -> None:
    action, wrote_workflow = own_action(), False
    for path, text in scaffold(project.mirror_dir, action).items():
        if is_new := not os.path.lexists(project.root / path):
            try:
                files.write_text(links.follow(project.root, path), text)
            except FileError as error:
                raise Failure(error.at(path)) from None
        wrote_workflow |= is_new and path.endswith(".yml")
        _report(path, is_new)
    if wrote_workflow and not action:
        advice = f"set the repository variable {SOURCE_VARIABLE} to git+https://HOST/OWNER/memory-backlog@COMMIT"
        say(f"this copy did not come from github.com, so for the workflows {advice}", "note ", "yellow")


def _report(what: str, is_new: bool) -> None:
    say(what, *(("wrote", "green") if is_new else ("kept ", "cyan")))


def _next_step(location: Location, agents: str) -> str:
    if waiting := unmirrored_memories(location):
        memories = counted(waiting, "feedback memory", "feedback memories")
        steps = f"run `memory-backlog mirror` to review {memories}, then `memory-backlog triage`"
        return f"{steps}. Commit, and restart {agents}."
    return f"commit any new files and restart {agents}. `memory-backlog doctor` checks the set-up."
