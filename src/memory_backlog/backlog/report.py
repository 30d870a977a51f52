"""Gathering what `status` shows."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from memory_backlog import redaction
from memory_backlog.backlog.online import consult_tracker
from memory_backlog.backlog.standing import Standing, offline_proof
from memory_backlog.config.project import Project
from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import Settings
from memory_backlog.errors import Failure, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location, locate
from memory_backlog.loop.switch import KillSwitch
from memory_backlog.mirror.entry import Entry, slug_of
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.proof.evidence import Evidence
from memory_backlog.suggestion.repository import profiler
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import open_workspace, utc_now


class Report(NamedTuple):
    standings: list[Standing]
    stale: set[str]
    problems: dict[str, str]
    pause: str | None
    public: Callable[[str], str]


def gather(given: Settings, offline: bool, now: datetime) -> Report:
    location = locate(given.directory)
    config = resolve(given, location.root)
    project = config.project
    # Mirrors that `check` would fail are shown too, and this output ends up in logs.
    public = cache(partial(redaction.redact, rules=project.redaction))
    mirrors = list(read_folder(project.root, project.mirror_dir))
    problems = {one.path: public(one.error.at(one.path)) for one in mirrors if isinstance(one, Broken)}
    standings = _offline([one.entry for one in mirrors if isinstance(one, Mirror)], project, public)
    if offline:
        pause = KillSwitch(given).why_thrown(location.root)
    else:
        standings, pause = _online(standings, {slug_of(one.path) for one in mirrors}, given, location)
    return Report(
        standings, {one.entry.slug for one in standings if one.is_stale(config, now)}, problems, pause, public
    )


def _offline(entries: Iterable[Entry], project: Project, public: Callable[[str], str]) -> list[Standing]:
    evidence, profile = Evidence(project.root), profiler(Git(project.root))
    standings = []
    for entry in entries:
        found, proof = profile(entry), offline_proof(entry.values, evidence)
        proof = proof and proof._replace(detail=public(proof.detail))
        standings.append(Standing(entry, public(found.kind) if found else None, proof))
    return standings


def _online(
    standings: Sequence[Standing], slugs: Collection[str], given: Settings, at: Location
) -> tuple[list[Standing], str | None]:
    try:
        with open_workspace(given, at, Account(given)) as workspace:
            pause = KillSwitch(given).why_thrown(at.root, workspace.tracker)
            return consult_tracker(standings, slugs, workspace, utc_now().date()), pause
    except Failure as error:
        kind = UsageError if isinstance(error, UsageError) else Failure
        raise kind(f"{error}; `status --offline` needs no tracker") from None
