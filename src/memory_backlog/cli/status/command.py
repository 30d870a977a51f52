"""`status`"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import click

from memory_backlog.backlog.levels import Level, Standing
from memory_backlog.backlog.report import Report, gather, gather_each
from memory_backlog.cli.options import clone_option, json_option, tracker_option
from memory_backlog.cli.output import progress_bar
from memory_backlog.cli.status.organisation import show_organisation
from memory_backlog.cli.status.screen import Screen
from memory_backlog.config.settings import Settings, load_settings
from memory_backlog.errors import Failure
from memory_backlog.mirror.entry import Status
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import utc_now


@click.command()
@click.option("--stale", is_flag=True, help="List only entries with no verdict and no recent activity.")
@click.option("--offline", is_flag=True, help="Ask no tracker: use only the files in the checkout.")
@json_option
@clone_option
@tracker_option
def status(stale: bool, offline: bool, as_json: bool, **flags: Any) -> int:
    given, now = load_settings(**flags), utc_now()
    if given.clone:
        return _status_of_each(given, stale, offline, as_json, now)
    report = gather(given, Account(given), offline, now)
    if as_json:
        print(json.dumps(_as_dict(report, stale)))
    elif stale:
        Screen(report).show_stale()
    else:
        Screen(report).show_backlog()
    return int(bool(report.problems))


def _status_of_each(given: Settings, stale: bool, offline: bool, as_json: bool, now: datetime) -> int:
    rows, problems, notices = {}, {}, {}
    with progress_bar("Reading repositories") as advance:
        for repo, found in gather_each(given, offline, now, advance):
            if isinstance(found, Failure):
                problems[repo] = [str(found)]
            else:
                rows[repo], problems[repo] = found.overview, list(found.problems.values())
                notices[repo] = found.notices
            if as_json:
                print(json.dumps({"repo": repo} | _as_dict(found, stale)), flush=True)
    if not as_json:
        show_organisation(rows, problems, notices, with_escalations=not offline, with_stale=stale)
    return int(any(problems.values()))


def _as_dict(report: Report | Failure, only_stale: bool) -> dict[str, object]:
    if isinstance(report, Failure):
        return {"counts": _counts([], 0), "entries": [], "problems": _problems({"": str(report)})}
    stale = report.stale
    listed = stale.values() if only_stale else report.standings
    return {
        "counts": _counts(report.standings, len(stale)),
        "entries": [_entry(one, one.entry.slug in stale, report) for one in listed],
        "problems": _problems(report.problems),
    }


def _problems(problems: Mapping[str, str]) -> list[dict[str, str]]:
    return [{"path": path, "message": message} for path, message in problems.items()]


def _counts(standings: Sequence[Standing], stale: int) -> dict[str, object]:
    statuses, levels = Counter(one.entry.values.status for one in standings), Counter(one.level for one in standings)
    return {
        "total": len(standings),
        **{status.value: statuses[status] for status in Status},
        "enforced": sum(one.is_enforced for one in standings),
        "stale": stale,
        "levels": {level.value: levels[level] for level in Level},
    }


def _entry(one: Standing, is_stale: bool, report: Report) -> dict[str, object]:
    entry, values, public, suggestion = one.entry, one.entry.values, report.public, report.suggest(one.entry)
    return {
        "slug": entry.slug,
        "status": values.status,
        "level": one.level,
        "issue": values.issue,
        "promoted_in": values.promoted_in and public(values.promoted_in),
        "created": entry.created and entry.created.isoformat(),
        "relapsed": entry.relapsed and public(entry.relapsed),
        "strikes": one.strikes,
        "hits": report.hits[entry.slug],
        "kind": report.kind_of(entry),
        "recipe": suggestion.recipe,
        "draft": suggestion.draft and suggestion.draft.guard,
        "stale": is_stale,
        "parked": entry.is_parked,
        "escalated": one.escalation is not None,
        "automatic": one.settled_at is not None,
        "weak_evidence": list(one.mentions),
        "proof": one.proof and {"state": one.proof.state, "detail": public(one.proof.detail)},
    }
