"""The three kinds of settings file that `init` puts hooks in, and the commands that it writes there.

`guard hook` runs guards, and goes in each. `hook` mirrors memories, and goes only in a checkout's local file.
`hook --global` offers a personal guard for a new memory. A team's file calls the program by name, the others by path.
"""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from memory_backlog import files, links
from memory_backlog.agents.agent import Agent, SettingsFile
from memory_backlog.agents.claude import CLAUDE, LOCAL_FILE
from memory_backlog.agents.hooks_file import Hook, is_guard_hook, is_mirror_hook, is_offer_hook
from memory_backlog.agents.registry import AGENTS
from memory_backlog.git.locate import find_checkout

PROGRAM = "memory-backlog"

# Gemini and Copilot refuse every call if their hook fails, as it would where the program is missing or is 1.0.
_SILENT = "2>/dev/null || true"
_WRITES = "Write|Edit|MultiEdit"
_QUOTED = r"'(?:[^']|'\\'')*'"
_AS_INIT_WRITES = re.compile(
    rf"(?P<program>{PROGRAM}|{_QUOTED}(?: -P -m memory_backlog)?)"
    r" (?:hook(?: --global)?|guard hook(?: --agent \w+)?)(?: 2>/dev/null)?(?: \|\| true)?"
)


@dataclass(frozen=True, slots=True)
class Target:
    scope: Literal["local", "team", "global"]
    agent_name: str = "claude"
    root: Path | None = None
    """The checkout, for all but a global one."""

    @property
    def agent(self) -> Agent:
        return AGENTS[self.agent_name]

    @property
    def file(self) -> SettingsFile:
        return {"local": LOCAL_FILE, "team": self.agent.project_files[0], "global": self.agent.user_file}[self.scope]

    @property
    def name(self) -> str:
        """The file, as people are told of it."""
        return self.file.name if self.root else self.agent.user_folder.path(self.file.name)

    @property
    def init_command(self) -> str:
        if self.scope == "local":
            return f"{PROGRAM} init"
        init = f"{PROGRAM} init --global" if self.scope == "global" else f"{PROGRAM} init"
        return init if self.scope == "global" and self.agent is CLAUDE else f"{init} --agent {self.agent_name}"

    @property
    def needs(self) -> str | None:
        """What the user must still do before the agent runs these hooks."""
        needs = {"team": self.agent.needs, "global": self.agent.global_needs}.get(self.scope)
        return needs and f"in {self.agent.title}, {needs}"

    def real_path(self) -> str:
        """Raises FileError, as `read` does."""
        return links.follow(self.root, self.name) if self.root else os.path.realpath(self.name)

    def read(self) -> str | None:
        path = self.real_path()
        return files.read_text(path) if os.path.lexists(path) else None

    def hooks(self, program: str) -> list[Hook]:
        """What `init` writes here. `program` is the shell's words for the installation."""
        program = PROGRAM if self.scope == "team" else program
        command = f"{program} {self.agent.hook_arguments} {'|| true' if self.scope == 'local' else _SILENT}"
        hooks = [Hook(name, event.matcher, command) for name, event in self.agent.events.items()]
        if self.scope == "local":
            hooks += [Hook("PostToolUse", _WRITES, f"{program} hook"), Hook("SessionStart", None, f"{program} hook")]
        elif self.scope == "global" and self.agent is CLAUDE:
            hooks.append(Hook("PostToolUse", "Write", f"{program} hook --global {_SILENT}"))
        return hooks

    def concerns(self, hook: Hook) -> bool:
        """Whether the hook does one of the jobs that `init` registers here."""
        return _job_of(hook) in map(_job_of, self.hooks(PROGRAM))

    def owns(self, hook: Hook) -> bool:
        """A command with anything of a person's own in it, if only `uv run`, is never changed or removed."""
        return self.concerns(hook) and program_of(hook) is not None


def all_targets(root: Path | None) -> list[Target]:
    everywhere = [Target("global", name) for name in AGENTS]
    if not root:
        return everywhere
    # In a home folder that is a checkout, the team's files are the user's own.
    users = {os.path.realpath(target.name) for target in everywhere}
    teams = [Target("team", name, root) for name in AGENTS]
    teams = [target for target in teams if os.path.realpath(root / target.name) not in users]
    # Claude Code reads the main checkout's local file in a worktree too.
    location = None if os.path.lexists(root / LOCAL_FILE.name) else find_checkout(root)
    return [Target("local", root=location.main_root if location else root), *teams, *everywhere]


def _job_of(hook: Hook) -> tuple[bool, ...]:
    return is_guard_hook(hook), is_mirror_hook(hook), is_offer_hook(hook)


def counterparts(wanted: Hook, hooks: list[Hook]) -> list[Hook]:
    """Those that do its job on the same calls, however they are spelled."""
    return [
        hook
        for hook in hooks
        if (hook.event, hook.matcher, _job_of(hook)) == (wanted.event, wanted.matcher, _job_of(wanted))
    ]


def program_of(hook: Hook) -> str | None:
    """The words that start the program, if the whole command has a form that `init` has written."""
    found = _AS_INIT_WRITES.fullmatch(hook.command)
    return found["program"] if found else None


def path_of(program: str) -> str | None:
    """The file that those words run, if there is one."""
    quoted = re.match(_QUOTED, program)
    return shutil.which(quoted[0][1:-1].replace("'\\''", "'") if quoted else program)


def own_program() -> str:
    """How a shell starts this very installation with no help from PATH, which a hook may not share."""
    script = shutil.which(sys.argv[0])
    if script and Path(script).stem == PROGRAM:
        return _quoted(script)
    return f"{_quoted(sys.executable)} -P -m memory_backlog"  # -P: import nothing from the project


def _quoted(path: str) -> str:
    return "'" + Path(os.path.abspath(path)).as_posix().replace("'", "'\\''") + "'"
