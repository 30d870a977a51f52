"""Examining the hooks, for `doctor`. A tick needs no hook, so nothing here is an error.

Each hook is sent a made-up call in a scratch checkout, so nothing is written or counted in the real one. A settings
file can arrive with a clone, so a command is run only if it is word for word what `init` writes.
"""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from memory_backlog import files, links
from memory_backlog.agents.agent import Agent
from memory_backlog.agents.claude import CLAUDE
from memory_backlog.agents.hooks_file import Hook, hooks_in
from memory_backlog.agents.registry import AGENTS
from memory_backlog.config.personal import load_personal
from memory_backlog.doctor import Health, Symptom
from memory_backlog.errors import Failure, UsageError
from memory_backlog.git.locate import Location
from memory_backlog.guards.guard import guard_path
from memory_backlog.hook.main import SWITCH, is_switched_off
from memory_backlog.install import hooks as install
from memory_backlog.install.claude import settings_warnings
from memory_backlog.memories.folders import claude_settings

_PROBE = "memory-backlog-probe"
_PROBE_GUARD = f'message = "A test of the hook."\n[[command]]\nrun = "{_PROBE}"\n'


def examine_hooks(location: Location) -> Iterator[Symptom]:
    if trouble := _personal_trouble(location):
        yield Symptom(Health.WARNING, "hooks", trouble)
    else:
        yield Symptom(Health.OK, "hooks", "installed for you in Claude Code, and each answered a test call")
    for name, agent in AGENTS.items():
        yield from _committed(location.root, name, agent)
    yield from (Symptom(Health.WARNING, "hooks", warning) for warning in settings_warnings(location))
    if is_switched_off():
        yield Symptom(Health.WARNING, "hooks", f"{SWITCH} is off, so an agent started here runs no guard")
    try:
        load_personal()
    except UsageError as error:
        yield Symptom(Health.WARNING, "hooks", str(error))


def _personal_trouble(location: Location) -> str | None:
    present = [hook for settings in claude_settings(location).values() for hook in hooks_in(settings)]
    if not (mirroring := next(filter(install.is_mirror_hook, present), None)):
        return "not installed, so no memory is mirrored here; run `memory-backlog init`"
    program = mirroring.command.removesuffix(" hook")
    wanted = install.personal_hooks(program)
    if not all(hook in present for hook in wanted) or not _is_installed_program(program, location.root):
        return "they are outdated, or were changed by hand; run `memory-backlog init` again"
    if not all(_answers(hook, CLAUDE) for hook in wanted):
        return "they name a command that is gone, or that failed a test call; run `memory-backlog init` again"
    return None


def _is_installed_program(program: str, root: Path) -> bool:
    """Whether these shell words start this copy of memory-backlog, or just one file outside the working tree."""
    path = program[1:-1].replace("'\\''", "'")
    is_elsewhere = program == install.quoted(path) and not links.is_inside(str(root), os.path.realpath(path))
    return is_elsewhere or program == install.own_program()


def _committed(root: Path, name: str, agent: Agent) -> Iterator[Symptom]:
    file, wanted = agent.team_file, install.committed_hook(agent)
    try:
        present = install.committed_hooks_of(root, agent)
    except Failure as error:
        yield Symptom(Health.WARNING, name, str(error))
        return
    if not present:
        return
    if wanted not in present:
        yield Symptom(Health.WARNING, name, f"the hook in {file} is outdated; run `memory-backlog init --agent {name}`")
    elif _answers(wanted, agent):
        yield Symptom(Health.OK, name, f"the hook in {file} stopped a test call. In {agent.title}, {agent.needs}")
    else:
        remedy = f"put a memory-backlog that has the `guard` command on PATH. Then, in {agent.title}, {agent.needs}"
        yield Symptom(Health.WARNING, name, f"the hook in {file} let a test call through; {remedy}")


def _answers(hook: Hook, agent: Agent) -> bool:
    """Whether the hook runs and, if it is the guard hook, stops a call that a guard forbids."""
    env = {key: value for key, value in os.environ.items() if key not in (agent.start_variable, SWITCH)}
    with TemporaryDirectory() as scratch:
        files.write_text(Path(scratch, ".git/HEAD"), "ref: refs/heads/main\n")
        files.write_text(Path(scratch, guard_path(_PROBE)), _PROBE_GUARD)
        call = {"tool_name": next(iter(agent.tools)), "tool_input": {"command": _PROBE}}
        event = json.dumps({"hook_event_name": hook.event, "cwd": scratch, **call}).encode()
        try:
            done = subprocess.run(["sh", "-c", hook.command], input=event, env=env, capture_output=True, timeout=30)
        except (OSError, subprocess.TimeoutExpired):
            return False
    return done.returncode == 0 and (b'"deny"' in done.stdout or not install.is_guard_hook(hook))
