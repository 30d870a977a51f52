"""`status`"""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial

from memory_backlog import redaction
from memory_backlog.backlog.online import consult_tracker
from memory_backlog.backlog.standing import Standing, offline_proof
from memory_backlog.cli.status_screen import Screen
from memory_backlog.config.project import Project
from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import Settings, load_settings
from memory_backlog.errors import Failure, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location, locate
from memory_backlog.loop.switch import KillSwitch
from memory_backlog.mirror.entry import Entry, Status, slug_of
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.proof.evidence import Evidence
from memory_backlog.suggestion.repository import profiler
from memory_backlog.terminal import counted
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import open_workspace, utc_now


def status(stale: bool, offline: bool, as_json: bool, tracker: str | None) -> int:
    given, now = load_settings(tracker=tracker), utc_now()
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

    stale_slugs = {one.entry.slug for one in standings if one.is_stale(config, now)}
    listed = [one for one in standings if not stale or one.entry.slug in stale_slugs]
    if as_json:
        report = {
            "counts": _counts(standings) | {"stale": len(stale_slugs)},
            "entries": [_as_dict(one, one.entry.slug in stale_slugs, public) for one in listed],
            "problems": [{"path": path, "message": message} for path, message in problems.items()],
        }
        print(json.dumps(report))
    elif stale:
        Screen(now).show_stale(listed, problems.values())
    else:
        Screen(now).show_backlog(listed, [*_notices(standings, pause), *problems.values()])
    return int(bool(problems))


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


def _notices(standings: Sequence[Standing], pause: str | None) -> Iterator[str]:
    if pause:
        yield f"Ticks do nothing: {pause}"
    if behind := sum(one.is_behind for one in standings):
        what = counted(behind, "mirror does not name its", "mirrors do not name their")
        yield f"{what} issue yet, so this screen lags: pull, or merge the tick's status changes"


def _counts(standings: Sequence[Standing]) -> dict[str, int]:
    by_status = Counter(one.entry.values.status for one in standings)
    counts = {"total": len(standings), **{status.value: by_status[status] for status in Status}}
    return counts | {"enforced": sum(one.is_enforced for one in standings)}


def _as_dict(one: Standing, is_stale: bool, public: Callable[[str], str]) -> dict[str, object]:
    values = one.entry.values
    return {
        "slug": one.entry.slug,
        "status": values.status,
        "issue": values.issue,
        "promoted_in": values.promoted_in and public(values.promoted_in),
        "created": one.entry.created and one.entry.created.isoformat(),
        "strikes": one.strikes,
        "kind": one.kind,
        "stale": is_stale,
        "parked": one.entry.is_parked,
        "escalated": one.escalation is not None,
        "automatic": one.settled_at is not None,
        "weak_evidence": list(one.mentions),
        "proof": one.proof and {"state": one.proof.state, "detail": one.proof.detail},
    }
