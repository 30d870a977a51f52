"""`doctor`"""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import click

from memory_backlog.cli.options import clone_option, publish_option, tracker_option
from memory_backlog.cli.output import say
from memory_backlog.config.mirror_dir import SETTINGS_FILE
from memory_backlog.config.project import load_project
from memory_backlog.config.settings import load_settings
from memory_backlog.doctor import Health, Symptom, examine
from memory_backlog.git.locate import Location, find_checkout, locate
from memory_backlog.install.found import find_hooks
from memory_backlog.install.health import examine_hooks
from memory_backlog.install.rules_health import examine_rules
from memory_backlog.loop.fleet import Fleet, find_fleet, is_fleet
from memory_backlog.terminal import counted
from memory_backlog.trackers.auth import Account

_COLOURS = {Health.OK: "green", Health.WARNING: "yellow", Health.ERROR: "red"}


@click.command()
@clone_option
@tracker_option
@publish_option
def doctor(**flags: Any) -> int:
    given = load_settings(**flags)
    if not given.clone and (reason := _why_no_tick(given.directory)):
        _examine_agents(find_checkout(given.directory))
        say(f"{reason}, so only hooks and guards were examined.")
        return 0
    account = Account(given)
    fleet = find_fleet(given, account)
    if is_fleet(given):
        return _examine_many(fleet, account)
    symptoms = [_show(symptom) for one in fleet.repositories for symptom in examine(one, account)]
    if not given.clone:
        _examine_agents(locate(given.directory))
    code = _exit_code(symptoms)
    is_elsewhere = any(one.subject == "branch" and one.level is Health.WARNING for one in symptoms)
    say("A tick would fail." if code else f"Nothing {'else ' if is_elsewhere else ''}here would make a tick fail.")
    return code


def _examine_agents(location: Location | None) -> None:
    """A tick needs none of this, so it never fails."""
    for symptom in chain(examine_hooks(location), examine_rules(location and location.root)):
        _show(symptom)


def _why_no_tick(directory: Path) -> str | None:
    """Someone who only keeps personal guards has no deployment. A `directory` that was set says that there is one."""
    if directory != Path():
        return None
    if not (location := find_checkout(directory)):
        return "This folder is not in a git repository"
    found = find_hooks(location.root)
    if not found.of("global") or found.of("local") or (location.root / SETTINGS_FILE).exists():
        return None
    return None if load_project(location.root).mirror_folder.is_dir() else "This repository has no mirror folder"


def _examine_many(fleet: Fleet, account: Account) -> int:
    """Shows only what needs attention, each line with its repository."""
    refused = ((owner, [Symptom(Health.ERROR, "App", reason)]) for owner, reason in fleet.refusals.items())
    examined = ((one.repo[0], examine(one, account)) for one in fleet.repositories)
    codes = {}
    for name, symptoms in chain[tuple[str, Iterable[Symptom]]](refused, examined):
        troubles = [_show(symptom, f"{name}: ") for symptom in symptoms if symptom.level is not Health.OK]
        if not troubles:
            say(name, f"{Health.OK:7}", _COLOURS[Health.OK])
        codes[name] = _exit_code(troubles)
    failing = [name for name, code in codes.items() if code]
    verdict = f"A tick would fail in {', '.join(failing)}" if failing else "Nothing here would make a tick fail."
    say(f"{len(codes) - len(failing)} of {counted(len(codes), 'repository', 'repositories')} ready. {verdict}")
    return max(codes.values(), default=0)


def _show(symptom: Symptom, where: str = "") -> Symptom:
    subject = f"{where}{symptom.subject}: " if where else f"{symptom.subject:12}"
    say(subject + symptom.message, f"{symptom.level:7}", _COLOURS[symptom.level])
    return symptom


def _exit_code(symptoms: Iterable[Symptom]) -> int:
    return max((symptom.exit_code for symptom in symptoms if symptom.level is Health.ERROR), default=0)
