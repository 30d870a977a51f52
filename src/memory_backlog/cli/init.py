"""`init`"""

import os
from pathlib import Path

from memory_backlog import files
from memory_backlog.agents import install
from memory_backlog.agents.claude.memories import LOCAL_SETTINGS, unmirrored_memories
from memory_backlog.cli.output import say
from memory_backlog.cli.scaffold import SOURCE_VARIABLE, own_action, scaffold
from memory_backlog.config.personal import choose_asking, load_personal, personal_file
from memory_backlog.config.project import Project, load_project
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import Location, locate
from memory_backlog.terminal import counted

WARNING = "warning", "yellow"
HYDRAFLOW_WARNING = "has HydraFlow's own mirror hook, which resets statuses and does not redact; remove it"


def init(ask: bool, remove: bool) -> int:
    location = locate(Path())
    if remove:
        if ask:
            raise UsageError("--ask and --remove do not go together")
        removed = install.remove_hooks(location)
        say(f"Removed the hooks from {LOCAL_SETTINGS}." if removed else "No hooks were installed.")
        say("Mirrors and workflows stay. `memory-backlog pause` stops the ticks.")
        return 0

    project = load_project(location.root)
    load_personal()  # so that a broken file is told of now, and not by the first hook
    is_private = install.keep_out_of_git(location)
    _report(f"the hooks in {LOCAL_SETTINGS}", install.install_hooks(location))
    if ask:
        choose_asking()
    if load_personal().asks_first:
        say(f'capture = "ask", for all of your repositories, in {personal_file()}', "set  ", "green")
    _write_scaffold(project)
    if not is_private:
        say(f"{LOCAL_SETTINGS} is committed, and now holds a path of this machine; `git rm --cached` it", *WARNING)
    for settings in install.hydraflow_hooks(location):
        say(f"{settings} {HYDRAFLOW_WARNING}", *WARNING)
    say()
    say(_next_step(location), "Next:", "cyan")
    return 0


def _write_scaffold(project: Project) -> None:
    action, wrote_workflow = own_action(), False
    for path, text in scaffold(project.mirror_dir, action).items():
        if is_new := not os.path.lexists(project.root / path):
            files.write_text(project.root / path, text)
        wrote_workflow |= is_new and path.endswith(".yml")
        _report(path, is_new)
    if wrote_workflow and not action:
        advice = f"set the repository variable {SOURCE_VARIABLE} to git+https://HOST/OWNER/memory-backlog@COMMIT"
        say(f"this copy did not come from github.com, so for the workflows {advice}", "note ", "yellow")


def _report(what: str, is_new: bool) -> None:
    say(what, *(("wrote", "green") if is_new else ("kept ", "cyan")))


def _next_step(location: Location) -> str:
    if waiting := unmirrored_memories(location):
        memories = counted(waiting, "feedback memory", "feedback memories")
        return f"run `memory-backlog mirror` to review your {memories}, then commit and restart Claude Code."
    return "commit any new files and restart Claude Code. `memory-backlog doctor` checks the set-up."
