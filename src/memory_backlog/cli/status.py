"""`status`"""

import json
from collections import Counter

from memory_backlog.cli.status_screen import draw
from memory_backlog.errors import Failure, UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import locate
from memory_backlog.mirror.entry import Status, slug_of
from memory_backlog.mirror.folder import Broken, Mirror, read_folder
from memory_backlog.review import standing
from memory_backlog.review.evidence import Evidence
from memory_backlog.settings import load_settings, settings_for
from memory_backlog.tick.workspace import open_workspace, profiler, utc_now
from memory_backlog.trackers.auth import Account


def status(stale: bool, offline: bool, as_json: bool, tracker: str | None) -> int:
    given, now = load_settings(tracker=tracker), utc_now()
    location = locate(given.directory)
    settings, project = settings_for(location.root, given)
    mirrors = list(read_folder(project.root, project.mirror_dir))
    broken = [mirror for mirror in mirrors if isinstance(mirror, Broken)]
    entries = [mirror.entry for mirror in mirrors if isinstance(mirror, Mirror)]
    standings = standing.offline(entries, Evidence(project.root), profiler(Git(project.root)))
    if not offline:
        try:
            with open_workspace(given, location, Account(given)) as workspace:
                standings = standing.online(standings, {slug_of(mirror.path) for mirror in mirrors}, workspace, now)
        except Failure as error:
            kind = UsageError if isinstance(error, UsageError) else Failure
            raise kind(f"{error}; `status --offline` needs no tracker") from None

    stale_ones = [one for one in standings if one.is_stale(settings, now)]
    if as_json:
        by_status = Counter(one.entry.values.status for one in standings)
        counts = {"total": len(standings), **{status.value: by_status[status] for status in Status}}
        counts |= {"enforced": sum(one.is_enforced for one in standings), "stale": len(stale_ones)}
        listed = [one.to_dict(settings, now) for one in (stale_ones if stale else standings)]
        problems = [{"path": mirror.path, "message": mirror.error.at(mirror.path)} for mirror in broken]
        print(json.dumps({"counts": counts, "entries": listed, "problems": problems}))
    else:
        draw(standings, broken, now, only=stale_ones if stale else None)
    return int(bool(broken))
