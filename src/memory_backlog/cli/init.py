"""`init`"""

import os
from pathlib import Path

import click

from memory_backlog import files, links
from memory_backlog.agents.registry import AGENTS
from memory_backlog.backlog.instructions import forget_add, teach_add
from memory_backlog.cli.output import say
from memory_backlog.cli.scaffold import SOURCE_VARIABLE, own_action, scaffold
from memory_backlog.config.personal import choose_asking, load_personal, personal_file
from memory_backlog.config.project import Project, load_project
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.git.locate import Location, find_checkout
from memory_backlog.install.found import Found, Installation, find_hooks
from memory_backlog.install.hooks import install_hooks, remove_hooks
from memory_backlog.install.obstacles import keep_out_of_git, obstacles
from memory_backlog.install.targets import Target, all_targets
from memory_backlog.memories.folders import unmirrored_memories
from memory_backlog.terminal import counted


@click.command()
@click.option(
    "--agent",
    "agents",
    type=click.Choice(list(AGENTS)),
    multiple=True,
    help="Also put the guard hook in this agent's committed settings or, with --global, in your own. Can be repeated.",
)
@click.option("--global", "is_global", is_flag=True, help="Run guards in every folder, and write to no repository.")
@click.option("--ask", is_flag=True, help="Do not mirror new memories until you accept each in `mirror`.")
@click.option("--remove", is_flag=True, help="Take out your local hooks, or those that --agent or --global names.")
def init(agents: tuple[str, ...], is_global: bool, ask: bool, remove: bool) -> int:
    """The hooks go in this checkout's local Claude Code settings. One copies each new feedback memory into the
    repository, and one runs the guards. Running this again mends outdated hooks, and keeps your files.
    """
    if ask and (remove or is_global):
        raise UsageError(f"--ask and {'--remove' if remove else '--global'} do not go together")
    if is_global:
        targets = [Target("global", name) for name in dict.fromkeys(agents or ["claude"])]
        (_take_out_everywhere if remove else _set_up_everywhere)(targets)
        return 0
    if not (location := find_checkout(Path())):
        raise UsageError(f"{Path.cwd()} is not in a git repository; run this in a checkout, or add --global")
    teams = [Target("team", name, location.root) for name in dict.fromkeys(agents)]
    if clash := next((target for target in teams if target not in all_targets(location.root)), None):
        raise UsageError(f"{clash.name} is your own settings file for every folder here; add --global")
    if remove:
        _take_out(location.root, teams)
    else:
        _set_up(location, teams, ask)
    return 0


def _set_up(location: Location, teams: list[Target], ask: bool) -> None:
    project = load_project(location.root)
    load_personal()  # so that a broken file is reported now, and not by the first hook
    committed = [one.target for one in find_hooks(location.root).of("team") if one.program]
    changed = _install([Target("local", root=location.root), *teams, *committed])
    keep_out_of_git(location)
    if ask:
        choose_asking()
    if load_personal().asks_first:
        say(f'capture = "ask", for all of your repositories, in {personal_file()}', "set  ", "green")
    _write_scaffold(project)
    for path in teach_add(location.root) if teams else ():
        _report(path, True)
    _say_what_is_left([*teams, *changed], location)
    say(_next_step(location, "your agents" if teams or committed else "Claude Code"), "Next:", "cyan")


def _set_up_everywhere(targets: list[Target]) -> None:
    changed = _install([*targets, *(one.target for one in find_hooks(None).installations if one.program)])
    _say_what_is_left([*targets, *changed], None)
    say(f"restart {' and '.join(target.agent.title for target in targets)}, and add a personal guard:", "Next:", "cyan")
    say("  memory-backlog guard new no-co-author --personal --recipe no-co-author   # from a recipe")
    say("  memory-backlog audit --personal                                          # or from your instructions")


def _install(targets: list[Target]) -> list[Target]:
    """Returns those that changed."""
    changes = install_hooks(targets)
    for name, changed in changes.items():
        _report(f"the hooks in {name}", changed)
    return [target for target in targets if changes[target.name]]


def _say_what_is_left(targets: list[Target], location: Location | None) -> None:
    found = find_hooks(location and location.root)
    for needs in filter(None, dict.fromkeys(target.needs for target in targets)):
        say(needs, "note ", "yellow")
    _say_what_is_theirs(found, targets)
    for warning in obstacles(found, location):
        say(warning, "warning", "yellow")
    say()


def _say_what_is_theirs(found: Found, targets: list[Target]) -> None:
    for one in (one for one in found.installations if one.target in targets):
        for command in dict.fromkeys(hook.command for hook in one.hooks if not one.target.owns(hook)):
            say(f"`{command}` in {one.target.name} is a command of your own, so it stays as it is", "note ", "yellow")


def _take_out(root: Path, teams: list[Target]) -> None:
    found = _remove(teams or [Target("local", root=root)], root)
    _say_which_stay(found.of("global"))
    if not teams:
        say("Mirrors, guards, workflows and committed hooks stay. `memory-backlog pause` stops the ticks.")
        return
    if not found.of("team"):
        for path in forget_add(root):
            say(f"Removed the sentence about `memory-backlog add` from {path}.")
    say("Your local hooks stay. `memory-backlog init --remove` takes those out.")


def _take_out_everywhere(targets: list[Target]) -> None:
    _say_which_stay(_remove(targets, None).installations)
    say("Your personal guards stay, and still hold wherever a hook is installed.")


def _say_which_stay(installations: list[Installation]) -> None:
    for one in installations:
        if one.program:
            say(f"The hook in {one.target.name} stays. `{one.target.init_command} --remove` takes that out.")


def _remove(targets: list[Target], root: Path | None) -> Found:
    """Returns the hooks that are left."""
    changed = [name for name, changed in remove_hooks(targets).items() if changed]
    looked_at = " or ".join(target.name for target in targets)
    say(f"Removed the hooks from {' and '.join(changed)}." if changed else f"No hooks were installed in {looked_at}.")
    found = find_hooks(root)
    _say_what_is_theirs(found, targets)
    return found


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
