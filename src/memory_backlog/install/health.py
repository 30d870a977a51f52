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
from memory_backlog.agents.hooks_file import Hook, is_guard_hook
from memory_backlog.config.personal import load_personal
from memory_backlog.doctor import Health, Symptom
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import Location
from memory_backlog.guards.guard import guard_path
from memory_backlog.hook.main import SWITCH, is_switched_off
from memory_backlog.install.found import Found, Installation, find_hooks
from memory_backlog.install.obstacles import obstacles
from memory_backlog.install.targets import PROGRAM, own_program, path_of
from memory_backlog.memories.folders import has_mirror_hook

_PROBE = "memory-backlog-probe"
# An older release passes over a guard with `where`, as it does a step, and so fails the test.
_PROBE_GUARD = f'message = "A test of the hook."\nwhere = "hook"\n[[command]]\nrun = "{_PROBE}"\n'


def examine_hooks(location: Location | None) -> Iterator[Symptom]:
    """The user's global hooks, and those of the checkout if there is one."""
    found = find_hooks(location and location.root)
    yield from _what_is_not_installed(found, location)
    yield from map(_examine, found.installations)
    warnings = [*dict.fromkeys(found.unreadable.values()), *obstacles(found, location)]
    if is_switched_off():
        warnings.append(f"{SWITCH} is off, so an agent started here runs no guard")
    try:
        load_personal()
    except UsageError as error:
        warnings.append(str(error))
    yield from (Symptom(Health.WARNING, "hooks", warning) for warning in warnings)


def _what_is_not_installed(found: Found, location: Location | None) -> Iterator[Symptom]:
    if not location:
        if not found.installations:
            yield Symptom(Health.WARNING, "hooks", f"not installed for every folder; run `{PROGRAM} init --global`")
    elif not has_mirror_hook(location):
        if found.of("global"):
            yield Symptom(Health.OK, "hooks", "your global hooks run guards here, and mirror no memory")
        else:
            cure = f"run `{PROGRAM} init`, or for personal guards alone `init --global`"
            yield Symptom(Health.WARNING, "hooks", f"not installed, so no memory is mirrored here; {cure}")


def _examine(one: Installation) -> Symptom:
    target = one.target
    subject = "hooks" if target.scope == "local" else target.agent_name
    needs = f"; {target.needs}" if target.needs else ""
    if trouble := one.fault() or _failed_test(one):
        return Symptom(Health.WARNING, subject, trouble + needs)
    was_tried = any(map(is_guard_hook, _to_try(one)))
    result = "stopped a test call" if was_tried else "is a command of your own, so it was not tried"
    return Symptom(Health.OK, subject, f"the hook {one.whom} in {target.name} {result}{needs}")


def _failed_test(one: Installation) -> str | None:
    target, hook = one.target, f"the hook in {one.target.name}"
    if target.scope == "local" and one.program and _is_in_working_tree(one.program, target.root):
        return f"{hook} is outdated, or names a program in the working tree; run `{target.init_command}` again"
    if all(_answers(each, target.agent) for each in _to_try(one)):
        return None
    if target.scope == "team":
        return f"{hook} let a test call through; put this version of {PROGRAM} on PATH"
    return f"{hook} failed a test call; run `{target.init_command}` again"


def _to_try(one: Installation) -> list[Hook]:
    """Each command that `init` wrote, with the first of its events."""
    written = [hook for hook in one.target.hooks(one.program or PROGRAM) if hook in one.hooks]
    before_a_tool = next(iter(one.target.agent.events))
    tried = [hook for hook in written if hook.event == before_a_tool or not is_guard_hook(hook)]
    return list({hook.command: hook for hook in reversed(tried)}.values())


def _is_in_working_tree(program: str, root: Path | None) -> bool:
    """Whether these shell words could start something that came with the clone. This very copy did not."""
    is_one_file = program.endswith("'") or program == PROGRAM
    is_elsewhere = is_one_file and not links.is_inside(str(root), os.path.realpath(path_of(program) or ""))
    return not (is_elsewhere or program == own_program())


def _answers(hook: Hook, agent: Agent) -> bool:
    """Whether the hook runs and, if it is the guard hook, stops a call that a guard forbids."""
    env = {key: value for key, value in os.environ.items() if key not in (agent.start_variable, SWITCH)}
    with TemporaryDirectory() as scratch:
        env |= {"XDG_CONFIG_HOME": scratch, "XDG_STATE_HOME": scratch}  # no personal guard answers, or counts a hit
        files.write_text(Path(scratch, ".git/HEAD"), "ref: refs/heads/main\n")
        files.write_text(Path(scratch, guard_path(_PROBE)), _PROBE_GUARD)
        call = {"tool_name": next(iter(agent.tools)), "tool_input": {"command": _PROBE}}
        event = json.dumps({"hook_event_name": hook.event, "cwd": scratch, **call}).encode()
        try:
            done = subprocess.run(
                ["sh", "-c", hook.command], input=event, cwd=scratch, env=env, capture_output=True, timeout=30
            )
        except (OSError, subprocess.TimeoutExpired):
            return False
    return done.returncode == 0 and (b'"deny"' in done.stdout or not is_guard_hook(hook))
