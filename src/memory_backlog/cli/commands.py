"""The table of commands. A command's module is imported only when it is named, so that `--help` and `check` are quick.

A command is a function with click's decorators that returns its exit status. Its summary is here, and its docstring
has the rest of its help.
"""

from collections import UserDict
from collections.abc import Mapping
from copy import copy
from importlib import import_module
from inspect import cleandoc
from keyword import iskeyword
from typing import Any

import click

Row = tuple[str, str, str]
"""A command's name, its module in this package, and its summary."""
Sections = Mapping[str | None, list[Row]]
"""Rows by their heading in `--help`. Those under None are left out of it, since only agents call them."""

COMMANDS: Sections = {
    "Get started": [
        ("audit", "audit.command", "Draft guards from your written rules, and count past breaches."),
        ("init", "init", "Set up the mirror folder, the hooks and the workflows."),
        ("doctor", "doctor", "Check a deployment, and say how to mend it."),
    ],
    "Collect rules": [
        ("mirror", "mirror", "Copy feedback memories into the repository, redacted."),
        ("add", "add", "Record a correction that has no memory behind it."),
        ("place", "place", "Sort a catch-all memory folder into repositories."),
        ("redact", "redact", "Copy standard input to standard output, redacted."),
    ],
    "Enforce rules": [
        ("triage", "triage.command", "Decide how each open rule will be held, with one key for each."),
        ("guard", "commands", "Make, test and replay guards, which stop an agent's mistakes."),
        ("check", "check", "Check mirrors, proof and guards before a merge, offline."),
        ("status", "status.command", "Show how firmly each rule is held, and what waits for a person."),
    ],
    "Record a verdict": [
        ("promote", "verdicts", "Record what holds a rule from now on."),
        ("wontfix", "verdicts", "Decline a rule, so that no issue is filed for it."),
        ("relapse", "verdicts", "Record that a promoted rule was broken again."),
        ("refile", "verdicts", "Take a verdict back, and ask for a new issue."),
    ],
    "File issues": [
        ("tick", "tick", "File an issue for each pending mirror, and record verdicts."),
        ("daemon", "daemon", "Tick now, and then every interval."),
        ("pause", "pause", "Stop every deployment at once, by opening a pause issue."),
        ("resume", "pause", "End a pause of either kind."),
    ],
    None: [("hook", "mirror_hook", "What Claude Code calls to mirror a memory. Always exits 0.")],
}
GUARD_COMMANDS: Sections = {
    "Commands": [
        ("new", "guard_new", "Write a new guard, from a recipe or as a skeleton to fill in."),
        ("list", "guard_list", "List the guards that hold here, with their state and hits."),
        ("try", "guard", "Say which guards match a command here, and why."),
        ("test", "guard", "Run the examples of the named guards, or of all."),
        ("guide", "guard", "Print the guide that tells an agent how to write guards."),
        ("replay", "replay", "Show what the named guards, or all, would have stopped."),
    ],
    None: [("hook", "guard_hook", "What an agent calls to apply the guards. Always exits 0.")],
}


class LazyGroup(click.Group):
    def __init__(self, *arguments: Any, sections: Sections, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._sections = sections
        self.commands = _Imported({row[0]: row for rows in sections.values() for row in rows})

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for heading, rows in self._sections.items():
            if heading:
                with formatter.section(heading):
                    formatter.write_dl([(name.ljust(width), summary) for name, _, summary in rows])


class _Imported(UserDict[str, Any]):
    """Holds rows, and gives commands."""

    def __getitem__(self, name: str) -> click.Command:
        _, module, summary = self.data[name]
        function = f"{name}_" if iskeyword(name) else name
        command: click.Command = copy(getattr(import_module(f"{__package__}.{module}"), function))
        command.help = f"{summary}\n\n{cleandoc(command.help or '')}"
        return command


@click.group(cls=LazyGroup, sections=GUARD_COMMANDS)
def guard() -> None:
    """A guard is a small TOML file in .memory-backlog/guards that names a command, a file or a commit message."""
