"""`promote`, `wontfix`, `refile` and `relapse`"""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from pathlib import Path

import click

from memory_backlog.backlog import verdicts
from memory_backlog.cli.output import say
from memory_backlog.config.personal import load_with_personal_patterns
from memory_backlog.config.project import Project
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import locate
from memory_backlog.mirror.entry import Entry

_WAYS = (
    "give the proof as REF (quote a '#57', which a shell takes for a comment), or use --adr, --guard or --instruction"
)


@click.command()
@click.argument("slug")
@click.argument("more", metavar="[REF | SLUG...]", nargs=-1)
@click.option("--guard", is_flag=True, help="Cite the guard that is named SLUG, if it passes its examples.")
@click.option("--instruction", is_flag=True, help="Give each SLUG one line in AGENTS.md, and cite that.")
@click.option("--text", metavar="LINE", help="With --instruction: the line, in place of the rule's description.")
@click.option("--adr", is_flag=True, help="Draft a decision record from the mirror, and cite that.")
def promote(slug: str, more: tuple[str, ...], adr: bool, guard: bool, instruction: bool, text: str | None) -> int:
    """SLUG is the name of the rule's mirror, without .md. Give one of the options, or the proof as REF.

    \b
      promote no-force-push --guard
      promote be-brief plan-first --instruction
      promote small-batches tests/test_jobs.py::test_batch_size

    REF may be a path, path::test or ADR-7, which `check` keeps checking. It may also be '#57', a commit or free text,
    but then a revert goes unnoticed.
    """
    slugs, refs = ((slug, *more), ()) if instruction else ((slug,), more)
    if text is not None and (more or not instruction):
        raise UsageError("--text is one rule's line in AGENTS.md, so it needs --instruction and one SLUG")
    if len(refs) + adr + guard + instruction != 1:
        raise UsageError(f"{_WAYS}, and only one of these")
    project, entries = _find(slugs)
    if instruction:
        recorded = verdicts.promote_instruction(project, entries, text)
    elif guard:
        recorded = verdicts.promote_guard(project, entries[0])
    elif adr:
        recorded = verdicts.promote_adr(project, entries[0], _today())
    else:
        recorded = verdicts.promote(project, entries[0], refs[0])
    return _report(recorded, "promoted", _after_verdict(recorded))


@click.command()
@click.argument("slugs", metavar="SLUG...", nargs=-1, required=True)
@click.option("--reason", required=True, help="Why the rule is declined. It is written into the mirror.")
def wontfix(slugs: tuple[str, ...], reason: str) -> int:
    recorded = verdicts.decline(*_find(slugs), reason)
    return _report(recorded, "wontfix", _after_verdict(recorded))


@click.command()
@click.argument("slug")
def refile(slug: str) -> int:
    project, [entry] = _find([slug])
    next_step = "Commit and merge that, and the next tick files a new issue, unless one is open."
    return _report(verdicts.refile(project, entry), "pending", next_step)


@click.command()
@click.argument("slug")
def relapse(slug: str) -> int:
    project, [entry] = _find([slug])
    next_step = (
        "Commit that. It waits in `status` until a person runs `promote`, `wontfix` or `refile`. "
        "If the rule has a guard, add this case to the guard's `stops`."
    )
    return _report(verdicts.relapse(project, entry, _today()), "relapsed", next_step)


def _find(slugs: Iterable[str]) -> tuple[Project, list[Entry]]:
    """All entries are found before any is changed, so one typo changes none."""
    project = load_with_personal_patterns(locate(Path()).root)
    return project, list(dict.fromkeys(verdicts.find_entry(project, slug) for slug in slugs))


def _today() -> date:
    return datetime.now(UTC).date()


def _after_verdict(recorded: verdicts.Recorded) -> str:
    has_issue = any(entry.values.issue is not None for entry in recorded.entries)
    return f"Commit and merge that{', and the next tick closes any open issue' if has_issue else ''}."


def _report(recorded: verdicts.Recorded, verdict: str, next_step: str) -> int:
    mirrors, written = {entry.path for entry in recorded.entries}, [one.path for one in recorded.rewrites]
    for path in written:
        say(path, verdict if path in mirrors else "wrote", "green")
    for entry in recorded.entries:
        if entry.path not in written:
            say(f"{entry.slug} is {verdict} already.")
    for remark in recorded.remarks:
        say(remark, "warning", "yellow")
    if written:
        say(next_step)
    return 0
