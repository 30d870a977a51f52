"""`doctor`"""

import shlex
import shutil
from collections.abc import Iterator
from typing import Any

from memory_backlog.agents.install import EVENTS, hydraflow_hooks, installed_commands
from memory_backlog.cli.init import HYDRAFLOW_WARNING
from memory_backlog.cli.output import say
from memory_backlog.config.personal import load_personal
from memory_backlog.config.settings import load_settings
from memory_backlog.doctor import Health, Symptom, examine
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import Location, locate
from memory_backlog.loop.fleet import each_repository
from memory_backlog.trackers.auth import Account

_COLOURS = {Health.OK: "green", Health.WARNING: "yellow", Health.ERROR: "red"}


def doctor(**flags: Any) -> int:
    settings = load_settings(**flags)
    account = Account(settings)
    symptoms = []
    for one in each_repository(settings, account):
        if settings.clone and one.repo:
            say(one.repo[0])
        symptoms += _shown(examine(one, account))
    if not settings.clone:
        symptoms += _shown(_hooks(locate(settings.directory)))
    errors = [symptom for symptom in symptoms if symptom.level is Health.ERROR]
    say("A tick would fail." if errors else "Nothing here would make a tick fail.")
    return max((symptom.exit_code for symptom in errors), default=0)


def _shown(symptoms: Iterator[Symptom]) -> list[Symptom]:
    found = []
    for symptom in symptoms:
        say(f"{symptom.subject:12}{symptom.message}", f"{symptom.level:7}", _COLOURS[symptom.level])
        found.append(symptom)
    return found


def _hooks(location: Location) -> Iterator[Symptom]:
    """A tick needs no hook, so these are never errors."""
    commands = installed_commands(location)
    if EVENTS.keys() - commands.keys():
        yield Symptom(
            Health.WARNING, "hooks", "not installed, so no memory is mirrored here; run `memory-backlog init`"
        )
    elif not all(shutil.which(_program(command)) for command in commands.values()):
        yield Symptom(Health.WARNING, "hooks", "they name a command that is gone; run `memory-backlog init` again")
    else:
        yield Symptom(Health.OK, "hooks", "installed")
    for path in hydraflow_hooks(location):
        yield Symptom(Health.WARNING, "hooks", f"{path} {HYDRAFLOW_WARNING}")
    try:
        load_personal()
    except UsageError as error:
        yield Symptom(Health.WARNING, "hooks", str(error))


def _program(command: str) -> str:
    try:
        return shlex.split(command)[0]
    except ValueError:
        return command
