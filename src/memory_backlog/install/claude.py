"""What setting up takes in Claude Code alone: the hooks that mirror memories, and its personal settings file."""

import re
from collections.abc import Iterator

from memory_backlog.agents.hooks_file import Hook, hooks_in
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location
from memory_backlog.memories.folders import LOCAL_SETTINGS, claude_settings

_HYDRAFLOWS = re.compile(r"mirror[-_.\w]*(?:memor|feedback)|(?:memor|feedback)[-_.\w]*mirror", re.IGNORECASE)
_OURS = re.compile("memory[-_]backlog")


def mirror_hooks(command: str) -> list[Hook]:
    return [Hook("PostToolUse", "Write|Edit|MultiEdit", command), Hook("SessionStart", None, command)]


def keep_out_of_git(location: Location) -> None:
    """Has git ignore the personal settings file, which holds a path of this machine."""
    if Git(location.root).attempt("check-ignore", "--no-index", LOCAL_SETTINGS) is None:
        exclude = location.common_dir / "info/exclude"
        exclude.parent.mkdir(exist_ok=True)
        with exclude.open("a") as file:
            file.write(f"\n/{LOCAL_SETTINGS}\n")


def settings_warnings(location: Location) -> Iterator[str]:
    """What in Claude Code's settings files works against our hooks."""
    if Git(location.root)("ls-files", LOCAL_SETTINGS):
        yield f"{LOCAL_SETTINGS} is committed, but is personal and holds a path of this machine; `git rm --cached` it"
    every = claude_settings(location)
    switches = [
        (path, settings["disableAllHooks"]) for path, settings in every.items() if "disableAllHooks" in settings
    ]
    if switches and switches[0][1] is True:
        yield f"{switches[0][0]} sets disableAllHooks, so Claude Code runs no hook; remove that key"
    for path, settings in every.items():
        if any(_HYDRAFLOWS.search(hook.command) and not _OURS.search(hook.command) for hook in hooks_in(settings)):
            yield f"{path} has HydraFlow's own mirror hook, which resets statuses and does not redact; remove it"
