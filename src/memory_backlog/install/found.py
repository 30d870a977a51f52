"""Which of our hooks are installed, and what they still need. This only reads the settings files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from memory_backlog.agents.hooks_file import Hook, hooks_in, is_guard_hook, parse_settings
from memory_backlog.errors import FileError
from memory_backlog.install.targets import PROGRAM, Target, all_targets, counterparts, path_of, program_of

_INIT, _INIT_GLOBAL = f"{PROGRAM} init", f"{PROGRAM} init --global"
_WITHOUT = {
    _INIT: "no hook is installed, so no agent meets a guard",
    _INIT_GLOBAL: "no global hook is installed, so personal guards do not hold in every folder",
}


@dataclass(frozen=True, slots=True)
class Installation:
    """A settings file with one of our hooks in it."""

    target: Target
    settings: dict[str, Any]
    has_bom: bool

    @property
    def hooks(self) -> list[Hook]:
        return list(filter(self.target.concerns, hooks_in(self.settings)))

    @property
    def program(self) -> str | None:
        """The words that start the program, unless every command is a person's own."""
        return next(filter(None, map(program_of, self.hooks)), None)

    @property
    def whom(self) -> str:
        whom = {"local": "for you in this checkout", "team": "for the team", "global": "for you in every folder"}
        return whom[self.target.scope]

    def fault(self) -> str | None:
        """What `init` would mend, and how to run it."""
        wanted = self.target.hooks(self.program or PROGRAM)
        theirs = [hook for hook in self.hooks if not self.target.owns(hook)]
        missing = [hook for hook in wanted if hook not in self.hooks and not counterparts(hook, theirs)]
        if missing and all(is_guard_hook(hook) and hook != wanted[0] for hook in missing):
            fault = f"lacks events that steps need ({', '.join(hook.event for hook in missing)})"
        elif missing:
            fault = "is outdated, or was changed by hand"
        elif self.target.scope != "team" and self.program and not path_of(self.program):
            fault = "names a program that is gone"
        else:
            return None
        return f"the hook in {self.target.name} {fault}; run `{self.target.init_command}` again"


class Found(NamedTuple):
    installations: list[Installation]
    unreadable: dict[Target, str]
    """The settings files that may hold a hook, each with its error."""

    def of(self, *scopes: str) -> list[Installation]:
        return [one for one in self.installations if one.target.scope in scopes]


class HookStatus(NamedTuple):
    installed: list[str]
    """For each settings file with our hook: the agent, whom it is for, and the file."""
    faults: list[str]
    """What those hooks still need."""
    missing: str | None
    """The command that installs the hook which the guards need, if there is no such hook."""
    mending: str | None
    """The command that mends an outdated hook, if there is one."""

    @property
    def needed(self) -> list[str]:
        """All that the user must still do before guards hold."""
        return [*self.faults, f"{_WITHOUT[self.missing]}; run `{self.missing}`"] if self.missing else self.faults


def find_hooks(root: Path | None) -> Found:
    """The user's global hooks, and those of the checkout at `root`."""
    found = Found([], {})
    for target in all_targets(root):
        try:
            text = target.read() or ""
            one = Installation(target, parse_settings(text, target.file.allows_comments), text.startswith("\ufeff"))
        except FileError as error:
            found.unreadable[target] = error.at(target.name)
            continue
        if one.hooks:
            found.installations.append(one)
    return found


def hook_status(root: Path | None, personal: bool = False) -> HookStatus:
    """Whether guards run here. `personal` is for personal guards, which need a hook in every folder."""
    found = find_hooks(root)
    installed = [f"{one.target.agent.title}, {one.whom} ({one.target.name})" for one in found.installations]
    # Two agents may share a file, and one `init` mends it for both.
    faulty: dict[str, Installation] = {}
    for one in filter(Installation.fault, found.installations):
        faulty.setdefault(one.target.name, one)
    needs = [one.target.needs for one in found.installations if not one.fault()]
    faults = list(filter(None, [*(one.fault() for one in faulty.values()), *needs]))
    missing = None if installed else _INIT
    if personal or not root:
        missing = None if found.of("global") else _INIT_GLOBAL
    return HookStatus(installed, faults, missing, next((one.target.init_command for one in faulty.values()), None))
