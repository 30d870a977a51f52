"""Putting our hooks in the agents' settings files, and taking them out.

There are two hooks: `hook` mirrors memories, and `guard hook` runs guards. Both go in Claude Code's personal settings,
where they name this installation by its path. Only `guard hook` goes in a committed file, where it is called by name.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from memory_backlog.agents.agent import Agent
from memory_backlog.agents.claude import CLAUDE
from memory_backlog.agents.hooks_file import Hook, hooks_in, read_hooks_file
from memory_backlog.agents.registry import AGENTS
from memory_backlog.errors import Failure
from memory_backlog.install.claude import mirror_hooks
from memory_backlog.memories.folders import LOCAL_SETTINGS

_PROGRAM = r"""memory[-_]backlog(?:\.exe)?["']? """
_MIRROR_HOOK = re.compile(_PROGRAM + "hook$")
_GUARD_HOOK = re.compile(_PROGRAM + r"guard hook\b")


def install_hooks(root: Path, agents: Iterable[Agent]) -> dict[str, bool]:
    """Writes the personal hooks, and the committed ones of `agents`. Returns whether each file changed."""
    committed = {agent.team_file: [committed_hook(agent)] for agent in agents}
    return _put(root, {LOCAL_SETTINGS: personal_hooks(own_program())} | committed)


def remove_hooks(root: Path, agents: Iterable[Agent]) -> list[str]:
    """Removes the committed hooks of `agents`, or with none the personal hooks. Returns the files that changed."""
    names = [agent.team_file for agent in agents] or [LOCAL_SETTINGS]
    return [name for name, changed in _put(root, {name: [] for name in names}).items() if changed]


def committed_hooks_of(root: Path, agent: Agent) -> list[Hook]:
    """The guard hooks that are in the agent's committed file now. Raises Failure if that cannot be read."""
    return list(filter(is_guard_hook, hooks_in(read_hooks_file(root, agent.team_file).settings)))


def has_committed_hook(root: Path) -> bool:
    for agent in AGENTS.values():
        with suppress(Failure):
            if committed_hooks_of(root, agent):
                return True
    return False


def personal_hooks(program: str) -> list[Hook]:
    # Copilot refuses every call if its hook fails, as this one would once the program is uninstalled.
    return [*mirror_hooks(f"{program} hook"), _guard_hook(CLAUDE, program, "|| true")]


def committed_hook(agent: Agent) -> Hook:
    """Silent for a teammate who has no memory-backlog, or one from before guards. Gemini would refuse every call."""
    return _guard_hook(agent, "memory-backlog", "2>/dev/null || true")


def own_program() -> str:
    """How a shell starts this very installation with no help from PATH, which a hook may not share."""
    script = shutil.which(sys.argv[0])
    if script and Path(script).stem == "memory-backlog":
        return quoted(script)
    return f"{quoted(sys.executable)} -P -m memory_backlog"  # -P: import nothing from the project


def quoted(path: str) -> str:
    return "'" + Path(os.path.abspath(path)).as_posix().replace("'", "'\\''") + "'"


def is_mirror_hook(hook: Hook) -> bool:
    return _MIRROR_HOOK.search(hook.command) is not None


def is_guard_hook(hook: Hook) -> bool:
    return _GUARD_HOOK.search(hook.command) is not None


def _is_ours(hook: Hook) -> bool:
    return is_guard_hook(hook) or is_mirror_hook(hook)


def _put(root: Path, wanted: dict[str, list[Hook]]) -> dict[str, bool]:
    """Every file is read first, so that none is written if one is broken."""
    found = [read_hooks_file(root, name) for name in wanted]
    texts = [
        one.text_with(wanted[one.name], _is_ours if one.name == LOCAL_SETTINGS else is_guard_hook) for one in found
    ]
    return {one.name: one.save(text) for one, text in zip(found, texts, strict=True)}


def _guard_hook(agent: Agent, program: str, ending: str) -> Hook:
    [(name, event)] = agent.events.items()
    return Hook(name, event.matcher, f"{program} {agent.hook_arguments} {ending}", agent.timeout)
