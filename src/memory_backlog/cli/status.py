"""`status`"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from memory_backlog.backlog.report import gather
from memory_backlog.backlog.standing import Standing
from memory_backlog.cli.status_screen import Screen
from memory_backlog.config.settings import load_settings
from memory_backlog.mirror.entry import Status
from memory_backlog.terminal import counted
from memory_backlog.workspace import utc_now


def status(stale: bool, offline: bool, as_json: bool, tracker: str | None) -> int:
    now = utc_now()
    standings, stale_slugs, problems, pause, public = gather(load_settings(tracker=tracker), offline, now)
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
