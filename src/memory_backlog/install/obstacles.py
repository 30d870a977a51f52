"""What works against hooks that are installed, each with its cure. `init` and `doctor` both tell these."""

import re
from collections.abc import Iterator

from memory_backlog.agents.agent import Agent, SettingsFile
from memory_backlog.agents.claude import LOCAL_FILE
from memory_backlog.agents.copilot import COPILOT
from memory_backlog.agents.hooks_file import groups_in, hooks_in
from memory_backlog.agents.registry import AGENTS
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location
from memory_backlog.install.found import Found, Installation
from memory_backlog.memories.folders import claude_settings

_HYDRAFLOWS = re.compile(r"mirror[-_.\w]*(?:memor|feedback)|(?:memor|feedback)[-_.\w]*mirror", re.IGNORECASE)
_OURS = re.compile("memory[-_]backlog")


def obstacles(found: Found, location: Location | None) -> list[str]:
    each = [warning for one in found.installations for warning in (*_dropped(one), *_ignored_by_git(one))]
    return list(dict.fromkeys([*each, *_in_claudes_settings(found, location)]))


def keep_out_of_git(location: Location) -> None:
    """Has git ignore the local settings file, which holds a path of this machine."""
    if Git(location.root).attempt("check-ignore", "--no-index", LOCAL_FILE.name) is None:
        exclude = location.common_dir / "info/exclude"
        exclude.parent.mkdir(exist_ok=True)
        with exclude.open("a") as file:
            file.write(f"\n/{LOCAL_FILE.name}\n")


def _dropped(one: Installation) -> Iterator[str]:
    """Why an agent would pass over the whole file. Most say nothing when they do."""
    for agent, file in _readers(one):
        drops = f"{agent.title} runs no hook from {one.target.name}, because"
        if one.has_bom and not file.allows_bom:
            yield f"{drops} it starts with a byte order mark; save it as UTF-8 without one"
        for event, _, group in groups_in(one.settings) if agent is COPILOT else ():
            types = [entry.get("type") for entry in group["hooks"] if isinstance(entry, dict)]
            if event != "Stop" and group.get("matcher") == "":
                yield f'{drops} {event} has "matcher": ""; remove that key, which means the same'
            if event == "Stop" and "prompt" in types:
                yield f'{drops} Stop has a hook of "type": "prompt"; move that to your own Claude Code settings'


def _readers(one: Installation) -> list[tuple[Agent, SettingsFile]]:
    if one.target.scope == "global":
        return [(one.target.agent, one.target.file)]
    return [(agent, file) for agent in AGENTS.values() for file in agent.project_files if file.name == one.target.name]


def _ignored_by_git(one: Installation) -> Iterator[str]:
    root, name = one.target.root, one.target.name
    if root and one.target.scope == "team" and Git(root).attempt("check-ignore", name):
        yield f"git ignores {name}, so no teammate gets the hook; commit it with `git add -f {name}`"


def _in_claudes_settings(found: Found, location: Location | None) -> Iterator[str]:
    local = LOCAL_FILE.name
    if location and found.of("local") and Git(location.root)("ls-files", local):
        yield f"{local} is committed, but is personal and holds a path of this machine; `git rm --cached` it"
    every = claude_settings(location)
    switches = [
        (path, settings["disableAllHooks"]) for path, settings in every.items() if "disableAllHooks" in settings
    ]
    if switches and switches[0][1] is True:
        yield f"{switches[0][0]} sets disableAllHooks, so Claude Code runs no hook; remove that key"
    for path, settings in every.items():
        if any(_HYDRAFLOWS.search(hook.command) and not _OURS.search(hook.command) for hook in hooks_in(settings)):
            yield f"{path} has HydraFlow's own mirror hook, which resets statuses and does not redact; remove it"
