"""`promote`, `wontfix` and `refile`"""

from datetime import UTC, datetime
from pathlib import Path

from memory_backlog.backlog import verdicts
from memory_backlog.cli.output import say
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import locate


def promote(slug: str, ref: str | None, adr: bool) -> int:
    if adr == (ref is not None):
        raise UsageError("give the proof as REF (quote a '#57', which a shell takes for a comment), or use --adr")
    project = load_with_personal_patterns(locate(Path()).root)
    entry, today = verdicts.find_entry(project, slug), datetime.now(UTC).date()
    recorded = verdicts.promote_adr(project, entry, today) if ref is None else verdicts.promote(project, entry, ref)
    return _report(recorded, "closes its issue, if one is open")


def wontfix(slugs: tuple[str, ...], reason: str) -> int:
    project = load_with_personal_patterns(locate(Path()).root)
    entries = dict.fromkeys(verdicts.find_entry(project, slug) for slug in slugs)  # one typo, and none is changed
    return _report(verdicts.decline(project, list(entries), reason), "closes any open issue")


def refile(slug: str) -> int:
    project = load_with_personal_patterns(locate(Path()).root)
    entry = verdicts.find_entry(project, slug)
    if (recorded := verdicts.refile(project, entry)).entries == [entry]:
        say(f"{entry.slug} is pending already.")
        return 0
    return _report(recorded, "files a new issue, unless one is open")


def _report(recorded: verdicts.Recorded, next_tick: str) -> int:
    for remark in recorded.remarks:
        say(remark, "warning", "yellow")
    for entry in recorded.entries:
        say(entry.path, entry.values.status, "green")
    say(f"Commit and merge that, and the next tick {next_tick}.")
    return 0
