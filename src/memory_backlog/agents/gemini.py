"""Gemini CLI."""

from __future__ import annotations

import os

from memory_backlog.agents import results, tools
from memory_backlog.agents.agent import Agent, Event, SettingsFile, UserFolder
from memory_backlog.ask_git import git_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.guards.activity import Activity
    from memory_backlog.guards.disk import Disk


def _write(given: object, cwd: str, disk: Disk) -> Activity:
    return tools.write(_with_path(given, _path(given, cwd, disk)), cwd, disk)


def _replace(given: object, cwd: str, disk: Disk) -> Activity:
    """If there is no such file, it edits the only one whose path ends so."""
    path = _path(given, cwd, disk)
    is_missing = disk.is_real and not os.path.isabs(path) and not disk.is_file(os.path.join(cwd, path))
    if is_missing and tools.text_of(given, "old_string"):
        files = git_names(cwd, "ls-files", "-z", "--cached", "--others", "--exclude-standard") or ()
        found = {file for file in files if file.endswith(f"/{os.path.normpath(path)}")}
        path = found.pop() if len(found) == 1 else path
    return tools.edit(_with_path(given, path), cwd, disk)


def _path(given: object, cwd: str, disk: Disk) -> str:
    """It drops a leading `@`, unless a file or a folder really has that name."""
    path = tools.text_of(given, "file_path")
    first = os.path.join(cwd, path.partition("/")[0])
    return path if disk.is_folder(first) or disk.is_file(first) else path.removeprefix("@")


def _with_path(given: object, path: str) -> object:
    return given | {"file_path": path} if isinstance(given, dict) else {}


GEMINI = Agent(
    title="Gemini CLI",
    events={
        "BeforeTool": Event("before a tool", "^(run_shell_command|write_file|replace)$"),
        "AfterTool": Event("after a command", "^run_shell_command$"),
        "AfterAgent": Event("the end of a turn"),
    },
    tools={"run_shell_command": tools.shell, "write_file": _write, "replace": _replace},
    answer=lambda decision, reason: {"decision": decision, "reason": reason},
    approval="none",  # with no terminal it hangs on `ask`, and its events do not tell one turn from the next
    result=results.of_gemini,
    waits_longer="leave `is_background` off",
    start_variable="CLAUDE_PROJECT_DIR",  # it sets that too, for hooks that were written for Claude Code
    project_files=(SettingsFile(".gemini/settings.json", comments=True, root_only=True),),
    user_folder=UserFolder("GEMINI_CLI_HOME", "~", ".gemini"),
    user_file=SettingsFile("settings.json", comments=True),
    hook_arguments="guard hook --agent gemini",
    timeout=30_000,
    needs="trust the folder, and start in the repository's root; in a subfolder the hook is ignored",
)
